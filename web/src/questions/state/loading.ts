/** Records that the live socket does not bring: those settled long ago. */

import { batch, signal } from "@preact/signals";
import { get, messageOf } from "../../kit/api";
import { merge, type RecordsReply } from "../../kit/records";

interface EarlierPages {
  /** Undefined before the first page, and null after the last. */
  next?: string | null;
  isLoading?: boolean;
  problem?: string;
}

export const earlier = signal<EarlierPages>({});

export async function loadInteraction(id: string): Promise<void> {
  merge((await get<RecordsReply>("/api/interaction", { id })).records);
}

export async function loadEarlier(): Promise<void> {
  const { next: before, isLoading } = earlier.peek();
  if (isLoading || before === null) return;
  earlier.value = { next: before, isLoading: true };
  try {
    const page = await get<RecordsReply & EarlierPages>("/api/recent", before ? { before } : {});
    batch(() => {
      merge(page.records);
      earlier.value = { next: page.next };
    });
  } catch (error) {
    earlier.value = { next: before, problem: messageOf(error) };
  }
}
