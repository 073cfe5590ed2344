import type { ComponentChildren } from "preact";
import { cite } from "../citations/Cited";

// The edges keep globs and `**kwargs` from passing for emphasis.
const MARKED = /(`[^`\n]+`|(?<![\w*/])\*\*[^\s*/](?:[^*\n]*[^\s*/])?\*\*(?![\w*/]))/;

interface PhraseProps {
  text: string;
  /** Draws each run of text between the marks. By default its citations become links. */
  draw?: (text: string) => ComponentChildren;
}

/** Plain text from an agent, in which only `backticks` and **bold** mean anything. */
export function Phrase({ text, draw = cite }: PhraseProps) {
  const parts = text.split(MARKED).map((part, index) => {
    if (index % 2 === 0) return draw(part);
    if (part.startsWith("`")) return <code key={index}>{draw(part.slice(1, -1))}</code>;
    return (
      <strong key={index}>
        <Phrase text={part.slice(2, -2)} draw={draw} />
      </strong>
    );
  });
  return <>{parts}</>;
}
