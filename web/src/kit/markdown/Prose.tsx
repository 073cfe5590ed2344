import { useMemo } from "preact/hooks";
import { Markdown } from "./Markdown";
import { parseMarkdown } from "./parse";

/** Markdown for a caller that needs neither its outline nor its lines. */
export function Prose({ text }: { text: string }) {
  return <Markdown parsed={useMemo(() => parseMarkdown(text), [text])} />;
}
