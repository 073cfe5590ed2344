/** The page's copy of the daemon's records, fed by the live socket and by replies. */

import { batch } from "@preact/signals";
import { SignalMap } from "./signal-map";
import type {
  ApprovalRecord,
  DraftRecord,
  InteractionRecord,
  Item,
  ItemRecord,
  ReceiptRecord,
  Update,
} from "./wire";

export type AnyRecord = Update["records"][number];

export interface RecordsReply {
  records: AnyRecord[];
}

class Collection<Stored extends AnyRecord> extends SignalMap<Stored> {
  readonly #listeners: ((id: string, before?: Stored) => void)[] = [];

  /** Listeners hear of a change once every record that came with it is in place. */
  onChange(listener: (id: string, before?: Stored) => void): void {
    this.#listeners.push(listener);
  }

  announce(id: string, before?: Stored): void {
    for (const listener of this.#listeners) listener(id, before);
  }
}

export const interactions = new Collection<InteractionRecord>();
export const items = new Collection<ItemRecord>();
export const drafts = new Collection<DraftRecord>();
export const receipts = new Collection<ReceiptRecord>();
export const approvals = new Collection<ApprovalRecord>();

const collections = { interactions, items, drafts, receipts, approvals };

function collectionOf(record: AnyRecord): Collection<AnyRecord> {
  return collections[record.collection] as Collection<AnyRecord>;
}

export function isPending(item: Item): boolean {
  return item.status === "open" || item.status === "deferred";
}

/** Whether it was sensitive, and ended with the daemon's memory. */
export function isLost(item: Item): boolean {
  return item.sensitive && item.withdrawnReason === "sensitive-lost";
}

function commit(changed: AnyRecord[], removed: AnyRecord[]): void {
  const touched = [...removed, ...changed];
  const before = touched.map((record) => collectionOf(record).peek(record.id));
  batch(() => {
    for (const record of removed) collectionOf(record).delete(record.id);
    for (const record of changed) collectionOf(record).set(record.id, record);
    for (const [at, record] of touched.entries())
      collectionOf(record).announce(record.id, before[at]);
  });
}

/** Replies race the socket, so the record with the higher sequence wins. */
export function merge(records: AnyRecord[]): void {
  const isNews = (record: AnyRecord) =>
    record.sequence > (collectionOf(record).peek(record.id)?.sequence ?? -1);
  commit(records.filter(isNews), []);
}

/**
 * Takes a full load. It lists only the latest settled items, so older ones are left in place,
 * unless they are sensitive: the daemon may have restarted and lost them.
 */
export function replace(records: AnyRecord[]): void {
  const nameOf = (record: AnyRecord) => `${record.collection}/${record.id}`;
  const listed = new Set(records.map(nameOf));
  const live = [
    ...items.values().filter(({ value }) => isPending(value) || value.sensitive),
    ...drafts.values(),
    ...approvals.values(),
  ];
  commit(
    records,
    live.filter((record) => !listed.has(nameOf(record))),
  );
}

export function forgetRecords(): void {
  commit(
    [],
    Object.values(collections).flatMap((collection): AnyRecord[] => collection.values()),
  );
}
