/** Trouble with something that is not on screen. A notice stays until it is dismissed. */

import { signal } from "@preact/signals";

const MENTION_MS = 2500;

export interface Notice {
  text: string;
  href?: string;
}

export const notices = signal<Notice[]>([]);

export function notify(text: string, href?: string): void {
  notices.value = [...notices.peek().filter((notice) => notice.text !== text), { text, href }];
}

/** For what has lost nothing and needs no action, so it leaves by itself. */
export function mention(text: string): void {
  notify(text);
  const notice = notices.peek().at(-1);
  setTimeout(() => notice && dismiss(notice), MENTION_MS);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}
