import "./title-bar.css";
import { ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface TitleBarProps {
  up: { href: string; label: string };
  title: ComponentChildren;
  tools: ComponentChildren;
  /** A few words about what is shown. */
  children?: ComponentChildren;
}

/** The line above a picture that fills its view. */
export function TitleBar({ up, title, tools, children }: TitleBarProps) {
  return (
    <header class="title-bar">
      <a class="truncated" href={up.href}>
        {up.label}
      </a>
      <ChevronRight />
      <h1 class="truncated">{title}</h1>
      {children}
      <div class="title-bar-tools">{tools}</div>
    </header>
  );
}
