const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });

/** Rounded for reading, but never down to nothing. */
export function numberText(value: number): string {
  return Math.abs(value) < 0.01 ? String(Number(value.toPrecision(3))) : NUMBER.format(value);
}

/** A place in a list, such as "3 of 1,200". */
export function placeText(position: number, count: number): string {
  return `${numberText(position + 1)} of ${numberText(count)}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  // The cut may fall inside a surrogate pair, and the daemon refuses half of one.
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A test for text that holds every word of the query. The text must be in lower case. */
export function matcher(query: string): (text: string) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => text.includes(word));
}

/** How a character that cannot be seen is shown. */
export function codeOf(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return `⟨U+${code.toString(16).toUpperCase().padStart(4, "0")}⟩`;
}
