import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { hrefOf, route } from "../kit/router";
import { isResumed } from "../kit/visits";

const TITLES = {
  notifications: "Notifications",
  hosts: "Hosts",
  apps: "Web apps",
  connectors: "Connectors",
  calls: "Forwarded calls",
};

export function Contents() {
  return (
    <nav class="settings-contents" aria-label="Sections">
      {Object.entries(TITLES).map(([id, title]) => (
        <a key={id} class="button quiet" href={hrefOf("settings", id)} onClick={() => reveal(id)}>
          {title}
        </a>
      ))}
    </nav>
  );
}

export function sectionNamed(id: string): HTMLElement | null {
  return document.querySelector(`section[aria-labelledby="${id}"]`);
}

function reveal(id: string): void {
  const section = sectionNamed(id);
  section?.focus({ preventScroll: true });
  section?.scrollIntoView();
}

/** `#/settings/ID` leads to it. */
export function Section({
  id,
  children,
}: {
  id: keyof typeof TITLES;
  children: ComponentChildren;
}) {
  const ref = useRef<HTMLElement>(null);
  const isNamed = route.value[1] === id;
  useLayoutEffect(() => {
    const page = ref.current?.parentElement;
    if (!page || !isNamed || isResumed()) return;
    // The sections above grow as they load. This one holds its place until the operator acts.
    const growth = new ResizeObserver(() => reveal(id));
    for (const section of page.children) growth.observe(section);
    const acting = new AbortController();
    acting.signal.addEventListener("abort", () => growth.disconnect());
    for (const type of ["keydown", "pointerdown", "wheel"]) {
      addEventListener(type, () => acting.abort(), { signal: acting.signal, capture: true });
    }
    return () => acting.abort();
  }, [id, isNamed]);

  return (
    <section ref={ref} aria-labelledby={id} tabIndex={-1}>
      <h2 id={id}>{TITLES[id]}</h2>
      {children}
    </section>
  );
}
