/** The live socket: one full load, then changes, resumed after every interruption. */

import { batch, signal } from "@preact/signals";
import { dropToken, token } from "./api";
import { type AnyRecord, forgetRecords, merge, replace } from "./records";
import type { Update } from "./wire";

const SIGNED_OUT = 4401;
// The daemon sends a heartbeat every 15 s.
const SILENCE_MS = 40_000;
const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 2_000;

export const connection = signal<"connecting" | "live" | "lost">("connecting");
export const isLoaded = signal(false);
/** The interactions on which a host is waiting right now. */
export const waiting = signal<ReadonlySet<string>>(new Set());

let socket: WebSocket | null = null;
let resume: { run: string | null; after: number | null } = { run: null, after: null };
let fullLoad: AnyRecord[] | null = null;
let retryMs = FIRST_RETRY_MS;
/** While connected, the deadline for the next message; otherwise, the next attempt. */
let timer: number | undefined;

export function stayConnected(): void {
  token.subscribe((bearer) => {
    disconnect();
    resume = { run: null, after: null };
    connection.value = "connecting";
    if (bearer) return reconnect();
    isLoaded.value = false;
    forgetRecords();
  });
  addEventListener("focus", reconnect);
  addEventListener("online", reconnect);
}

export function reconnect(): void {
  const bearer = token.peek();
  if (socket || !bearer) return;
  const opened = new WebSocket(`${location.origin.replace("http", "ws")}/api/live`);
  socket = opened;
  schedule(lose, SILENCE_MS);

  opened.onopen = () => opened.send(JSON.stringify({ token: bearer, ...resume }));
  opened.onclose = (event) => (event.code === SIGNED_OUT ? dropToken(bearer) : lose());
  opened.onmessage = (event) => {
    schedule(lose, SILENCE_MS);
    batch(() => apply(JSON.parse(event.data)));
    opened.send("ack");
  };
}

function apply(update: Update): void {
  if (update.reset) fullLoad = [];
  if (fullLoad) fullLoad = fullLoad.concat(update.records);
  else merge(update.records);

  if (update.waiting) waiting.value = new Set(update.waiting);
  if (update.synced) {
    if (fullLoad) replace(fullLoad);
    fullLoad = null;
    retryMs = FIRST_RETRY_MS;
    isLoaded.value = true;
    connection.value = "live";
  }
  resume = { run: update.run, after: fullLoad ? null : (update.sequence ?? resume.after) };
}

function lose(): void {
  disconnect();
  batch(() => {
    connection.value = "lost";
    waiting.value = new Set();
  });
  schedule(reconnect, retryMs);
  retryMs = Math.min(retryMs * 2, SLOWEST_RETRY_MS);
}

function disconnect(): void {
  clearTimeout(timer);
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
}

function schedule(action: () => void, delayMs: number): void {
  clearTimeout(timer);
  timer = setTimeout(action, delayMs);
}
