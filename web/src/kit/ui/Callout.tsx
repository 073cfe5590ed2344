import { CircleAlert, Info } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface CalloutProps {
  tone?: "info" | "problem";
  children: ComponentChildren;
}

export function Callout({ tone = "info", children }: CalloutProps) {
  return (
    <div class={`callout ${tone}`} role={tone === "problem" ? "alert" : "status"}>
      {tone === "problem" ? <CircleAlert /> : <Info />}
      <div>{children}</div>
    </div>
  );
}
