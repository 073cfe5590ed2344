import type { ComponentChildren } from "preact";

interface SectionProps {
  title: string;
  /** Stands at the far end of the heading. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, aside, children }: SectionProps) {
  return (
    <section class="project-section" aria-label={title}>
      <div class="project-section-head">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
