/** Follows a feed's newest picture: as video where that works, and otherwise as stills. */

import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { FeedStatus, FrameFacts, Video } from "../../kit/wire";
import type { Drawable } from "./converter";
import { followStills } from "./stills";
import { VideoFollower } from "./video";

const FIRST_RETRY_MS = 2_000;
/** A decoder that ran this long met one bad spot, rather than a stream that it cannot play. */
const HEALTHY_MS = 30_000;

export interface Screen {
  show(image: Drawable, frame: FrameFacts, video: Video): void;
  onProblem(error: unknown): void;
}

export class Follower {
  /** Why stills stand in for video, while they do. */
  readonly fallback = signal<"unsupported" | "failed" | null>(
    "VideoDecoder" in globalThis ? null : "unsupported",
  );
  #retryMs = FIRST_RETRY_MS;

  constructor(
    private readonly feed: ReadonlySignal<FeedStatus>,
    private readonly screen: Screen,
  ) {}

  /** Follows until the returned function is called. */
  start(): () => void {
    return effect(() => {
      const fallback = this.fallback.value;
      return untracked(() => (fallback ? this.#asStills() : this.#asVideo()));
    });
  }

  #asVideo(): () => void {
    const startedAt = performance.now();
    const video = new VideoFollower(this.feed.value.id, {
      onPicture: (picture, frame, layout) => this.screen.show(picture, frame, layout),
      onFailure: (error) => {
        const hasRunLong = performance.now() - startedAt > HEALTHY_MS;
        this.#retryMs = hasRunLong ? FIRST_RETRY_MS : this.#retryMs * 2;
        const isUnsupported = error instanceof DOMException && error.name === "NotSupportedError";
        this.fallback.value = isUnsupported ? "unsupported" : "failed";
      },
    });
    const isFlowing = computed(() => this.feed.value.connection === "live");
    const stopTelling = isFlowing.subscribe((flows) => video.setFlowing(flows));
    return () => {
      stopTelling();
      video.stop();
    };
  }

  #asStills(): () => void {
    const stop = followStills(this.feed.value.id, {
      onStill: ({ bitmap, frame, video }) => this.screen.show(bitmap, frame, video),
      onProblem: (error) => this.screen.onProblem(error),
    });
    const tryVideo = () => {
      this.fallback.value = null;
    };
    const mayPass = this.fallback.value === "failed";
    const retry = mayPass ? setTimeout(tryVideo, this.#retryMs) : undefined;
    return () => {
      clearTimeout(retry);
      stop();
    };
  }
}
