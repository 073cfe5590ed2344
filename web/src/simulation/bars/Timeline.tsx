import type { Viewing } from "../state/viewing";

// The slider counts back from the newest frame in these, so that an arrow key moves by one.
const TICK_MS = 100;

/** The stretch that the daemon still holds. Its right end is live. */
export function Timeline({ viewing }: { viewing: Viewing }) {
  const { player } = viewing;
  const { buffered } = viewing.feed.value;
  const newest = buffered?.toUnixMs ?? 0;
  const span = Math.max(1, Math.ceil((newest - (buffered?.fromUnixMs ?? 0)) / TICK_MS));
  const heldAt = player.heldAt.value;
  // Never nought while held, so that there is always a way right, to live.
  const behind = heldAt === null ? 0 : Math.max(1, Math.round((newest - heldAt) / TICK_MS));
  const seconds = (Math.max(0, newest - (heldAt ?? newest)) / 1000).toFixed(1);

  return (
    <>
      <input
        class="timeline"
        type="range"
        aria-label="Time"
        aria-valuetext={heldAt === null ? "Newest" : `${seconds} seconds back`}
        min={-span}
        max={0}
        value={-behind}
        disabled={!buffered}
        style={{ "--played": Math.max(0, 1 - behind / span) }}
        onInput={({ currentTarget: { valueAsNumber: ticks } }) =>
          ticks === 0 ? viewing.goLive() : player.seek(newest + ticks * TICK_MS)
        }
      />
      <span class="timeline-place" aria-hidden="true">
        {heldAt === null ? "newest" : `−${seconds} s`}
      </span>
    </>
  );
}
