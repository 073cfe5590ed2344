/** Pictures that the daemon decodes: for looking back, and for a browser that lacks the codec. */

import { ApiError, request } from "../../kit/api";
import type { Still } from "../../kit/wire";
import { feeds } from "./link";
import { unpack } from "./packets";

const RETRY_MS = 1_000;
// Each still costs the daemon a decode and a JPEG.
const SHORTEST_GAP_MS = 100;
const THUMBNAIL_WIDTH = 64;

/** With nothing, the newest. */
export interface Which {
  at?: number;
  after?: number;
  frame?: string;
  step?: 1 | -1;
  maxWidth?: number;
}

/** Its owner closes the bitmap. */
export interface DecodedStill extends Still {
  bitmap: ImageBitmap;
}

export function feedPath(feedId: string): string {
  return `/api/feeds/${encodeURIComponent(feedId)}`;
}

function requestStill(feedId: string, which: Which, signal?: AbortSignal): Promise<Response> {
  const query = new URLSearchParams(Object.entries(which));
  return request(`${feedPath(feedId)}/still?${query}`, { signal });
}

export async function fetchStill(
  feedId: string,
  which: Which,
  signal?: AbortSignal,
): Promise<DecodedStill> {
  const response = await requestStill(feedId, which, signal);
  const [still, jpeg] = unpack<Still>(await response.arrayBuffer());
  return { ...still, bitmap: await createImageBitmap(new Blob([jpeg], { type: "image/jpeg" })) };
}

/** A frame that was asked for outlives the daemon's buffer, and so can still be pinned. */
export async function keepFrame(feedId: string, frame: string): Promise<void> {
  await (await requestStill(feedId, { frame, maxWidth: THUMBNAIL_WIDTH })).arrayBuffer();
}

interface StillEvents {
  /** The bitmap is closed when this returns. */
  onStill: (still: DecodedStill) => void;
  onProblem: (error: unknown) => void;
}

/** Shows the newest frame, then each newer one, until the returned function is called. */
export function followStills(feedId: string, events: StillEvents): () => void {
  const following = new AbortController();
  const { signal } = following;

  const follow = async () => {
    let after: number | undefined;
    while (!signal.aborted) {
      const gap = sleep(SHORTEST_GAP_MS);
      const statuses = feeds.peek();
      try {
        const still = await fetchStill(feedId, after === undefined ? {} : { after }, signal);
        if (!signal.aborted) events.onStill(still);
        still.bitmap.close();
        const isRepeat = still.frame.number === after;
        after = still.frame.number;
        await gap;
        // A feed that is over answers at once, and would be asked for ever.
        while (isRepeat && feeds.peek() === statuses && !signal.aborted) await sleep(RETRY_MS);
      } catch (error) {
        const isEarly = error instanceof ApiError && error.code === "no-frame";
        if (!signal.aborted && !isEarly) events.onProblem(error);
        // A daemon that has restarted counts frames anew.
        after = undefined;
        await sleep(RETRY_MS);
      }
    }
  };

  follow();
  return () => following.abort();
}

function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
