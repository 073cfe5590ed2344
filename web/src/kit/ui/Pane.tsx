import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A scrolling page. It takes the focus as it appears, so that keys scroll it. */
export function Pane({ class: name, children }: { class: string; children: ComponentChildren }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => ref.current?.focus({ preventScroll: true }), []);
  return (
    <div ref={ref} class={name} tabIndex={-1}>
      {children}
    </div>
  );
}
