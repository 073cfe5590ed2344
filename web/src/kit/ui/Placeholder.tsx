import { LoaderCircle, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface PlaceholderProps {
  icon: LucideIcon;
  title: string;
  /** "h2" in a view that has a heading of its own. */
  level?: "h1" | "h2";
  children?: ComponentChildren;
}

/** What fills a view that has nothing else to show. */
export function Placeholder({
  icon: Icon,
  title,
  level: Heading = "h1",
  children,
}: PlaceholderProps) {
  return (
    <div class="placeholder">
      <Icon class="placeholder-icon" />
      <Heading>{title}</Heading>
      {children}
    </div>
  );
}

export function Loading() {
  return (
    <div class="loading" role="status">
      <LoaderCircle class="spinner" /> Loading…
    </div>
  );
}
