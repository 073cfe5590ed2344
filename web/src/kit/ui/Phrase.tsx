import { cite } from "../citations/Cited";

// The edges keep globs and `**kwargs` from passing for emphasis.
const MARKED = /(`[^`\n]+`|(?<![\w*/])\*\*[^\s*/](?:[^*\n]*[^\s*/])?\*\*(?![\w*/]))/;

/** Plain text from an agent, in which only `backticks`, **bold** and citations mean anything. */
export function Phrase({ text }: { text: string }) {
  const parts = text.split(MARKED).map((part, index) => {
    if (index % 2 === 0) return cite(part);
    if (part.startsWith("`")) return <code key={index}>{cite(part.slice(1, -1))}</code>;
    return (
      <strong key={index}>
        <Phrase text={part.slice(2, -2)} />
      </strong>
    );
  });
  return <>{parts}</>;
}
