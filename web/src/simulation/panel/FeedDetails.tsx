import { useState } from "preact/hooks";
import { counted } from "../../kit/text";
import { timeOfDay } from "../../kit/time";
import { Facts } from "../../kit/ui/Facts";
import type { Buffered, FeedStatus } from "../../kit/wire";
import type { Viewing } from "../state/viewing";

/** What the daemon refused to relay, newest first. */
export function Faults({ feed: { faults, counts } }: { feed: FeedStatus }) {
  if (faults.length === 0) return null;
  return (
    <section class="faults" aria-label="Faults">
      <h2 class="eyebrow">Faults</h2>
      {counts.droppedFragments > 0 && (
        <p>
          {counted(counts.droppedFragments, "fragment")} dropped,{" "}
          {counted(counts.skippedFrames, "frame")} skipped
        </p>
      )}
      <ul>
        {faults.toReversed().map(({ atUnixMs, message }, index) => (
          <li key={index}>
            <span class="muted">{timeOfDay(atUnixMs)}</span> {message}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function FeedDetails({ viewing }: { viewing: Viewing }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="eyebrow">Details</summary>
      {isOpen && <Facts facts={factsOf(viewing)} />}
    </details>
  );
}

function factsOf({ feed, player }: Viewing) {
  const { id, projectRef, host, sessionId, video, buffered, counts } = feed.value;
  return {
    Feed: id,
    Project: projectRef,
    Host: host,
    Session: sessionId,
    Video: video && `${video.width} × ${video.height}, ${video.codec}`,
    Received: counted(counts.frames, "frame"),
    Kept: buffered && extentOf(buffered),
    "Frame id": player.picture.readout.value?.id,
  };
}

function extentOf({ fromUnixMs, toUnixMs, bytes }: Buffered): string {
  return `${Math.round((toUnixMs - fromUnixMs) / 1000)} s, ${(bytes / 1e6).toFixed(1)} MB`;
}
