/** Trouble with something that is not on screen. A notice stays until it is dismissed. */

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  href?: string;
}

export const notices = signal<Notice[]>([]);

export function notify(text: string, href?: string): void {
  notices.value = [...notices.peek().filter((notice) => notice.text !== text), { text, href }];
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}
