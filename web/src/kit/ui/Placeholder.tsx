import { LoaderCircle, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface PlaceholderProps {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}

/** What fills a view that has nothing else to show. */
export function Placeholder({ icon: Icon, title, children }: PlaceholderProps) {
  return (
    <div class="placeholder">
      <Icon class="placeholder-icon" />
      <h1>{title}</h1>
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
