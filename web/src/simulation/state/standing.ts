/** How a feed and its picture stand, in the operator's words. */

import type { FeedStatus } from "../../kit/wire";
import { linkState } from "../stream/link";
import type { Viewing } from "./viewing";

export interface Standing {
  word: string;
  tone: "good" | "muted" | "accent" | "bad";
  /** What a picture says about itself. A fresh one says nothing. */
  onPicture?: string;
  explanation?: string;
}

const STANDINGS: Record<FeedStatus["connection"], Standing> = {
  starting: { word: "starting", tone: "muted", onPicture: "Starting" },
  live: { word: "live", tone: "good" },
  delayed: { word: "delayed", tone: "accent", onPicture: "Delayed" },
  paused: { word: "paused", tone: "accent", onPicture: "Simulation paused" },
  disconnected: {
    word: "disconnected",
    tone: "bad",
    onPicture: "Disconnected",
    explanation: "Its producer is gone or silent.",
  },
  ended: { word: "ended", tone: "muted", onPicture: "Final picture" },
  failed: { word: "failed", tone: "bad", onPicture: "Failed" },
};

const OFFLINE: Standing = {
  word: "offline",
  tone: "bad",
  onPicture: "Offline",
  explanation: "This page cannot reach Mousecat.",
};

export function standingOf({ connection, message }: FeedStatus): Standing {
  if (linkState.value === "lost") return OFFLINE;
  const standing = STANDINGS[connection];
  return message ? { ...standing, explanation: message } : standing;
}

/** Why the picture on show is not a fresh one, if it is not. */
export function stalenessOf({ feed, player }: Viewing): string | undefined {
  return player.isHeld.value ? "Picture paused" : standingOf(feed.value).onPicture;
}

export function isOver({ connection }: FeedStatus): boolean {
  return connection === "ended" || connection === "failed";
}
