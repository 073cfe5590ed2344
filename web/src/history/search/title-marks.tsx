import type { ComponentChildren } from "preact";
import type { Hit } from "../../kit/wire";

const WORD = /([\p{L}\p{M}\p{N}]+)/u;
const SHORTEST_PREFIX = 3;

/** The daemon marks only the snippet. This marks the same words, and those typed, in the title. */
export function titleMarker({ snippet }: Hit, query = ""): (text: string) => ComponentChildren {
  const matched = snippet.filter(({ isMatch }) => isMatch).map(({ text }) => text);
  const sought = [query, ...matched]
    .join(" ")
    .toLowerCase()
    .split(WORD)
    .filter((_, at) => at % 2);
  const isSought = (word: string) =>
    sought.some((each) => (each.length < SHORTEST_PREFIX ? word === each : word.startsWith(each)));
  return (text) =>
    text
      .split(WORD)
      .map((part, at) =>
        at % 2 && isSought(part.toLowerCase()) ? <mark key={at}>{part}</mark> : part,
      );
}
