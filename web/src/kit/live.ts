/** The live socket: one full load, then changes, resumed after every interruption. */

import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { notify } from "./notices";
import { type AnyRecord, forgetRecords, merge, replace } from "./records";
import { SignalMap } from "./signal-map";
import { KeptSocket } from "./socket";
import type { Update } from "./wire";

export const isLoaded = signal(false);
/** The interactions on which a host is waiting right now. */
export const waiting = signal<ReadonlySet<string>>(new Set());

const fullLoads = signal(0);
const writes = new SignalMap<number>();

/** A count that rises whenever one of the daemon's collections may have changed. */
export function changesTo(...collections: string[]): ReadonlySignal<number> {
  return computed(() =>
    collections.reduce((sum, name) => sum + (writes.get(name) ?? 0), fullLoads.value),
  );
}

export const settingsChanges = changesTo("hosts", "sightings", "notification-preferences");

let resume: { run: string | null; after: number | null } = { run: null, after: null };
let fullLoad: AnyRecord[] | null = null;

const socket = new KeptSocket("/api/live", {
  greeting: () => resume,
  onOpen: reportPresence,
  onMessage(data) {
    batch(() => apply(JSON.parse(data as string)));
    socket.send("ack");
  },
  onLost() {
    waiting.value = new Set();
  },
  onReset(isSignedIn) {
    resume = { run: null, after: null };
    if (isSignedIn) return;
    isLoaded.value = false;
    forgetRecords();
  },
});

export const connection = socket.state;
export const reconnect = socket.reconnect;

/** Rises each time the daemon is reached again. */
export const reconnections = signal(0);
connection.subscribe((state) => {
  if (state === "live") reconnections.value = reconnections.peek() + 1;
});

/** As `changesTo`, and also when the daemon is back: what failed meanwhile is due again. */
export function changesOrReconnections(...collections: string[]): ReadonlySignal<number> {
  const changes = changesTo(...collections);
  return computed(() => changes.value + reconnections.value);
}

export function stayConnected(): void {
  socket.keepOpen();
  addEventListener("focus", reportPresence);
  addEventListener("blur", reportPresence);
  document.addEventListener("visibilitychange", reportPresence);
}

/** The daemon notifies the desktop only while no tab is in front. */
function reportPresence(): void {
  const inFront = document.visibilityState === "visible" && document.hasFocus();
  socket.send(JSON.stringify({ inFront }));
}

function apply(update: Update): void {
  if (update.reset) fullLoad = [];
  if (fullLoad) fullLoad = fullLoad.concat(update.records);
  else merge(update.records);

  if (update.fault) notify(update.fault);
  if (update.waiting) waiting.value = new Set(update.waiting);
  if (update.reset) fullLoads.value += 1;
  for (const name of update.changed) writes.set(name, (writes.peek(name) ?? 0) + 1);
  if (update.synced) {
    if (fullLoad) replace(fullLoad);
    fullLoad = null;
    isLoaded.value = true;
    socket.markLive();
  }
  resume = { run: update.run, after: fullLoad ? null : (update.sequence ?? resume.after) };
}
