import { clockText, exactTime } from "../time";
import type { Origin } from "../wire";
import type { Told } from "./Provenance";

interface FrameDetails {
  feedId: string;
  feedLabel: string;
  camera: string | null;
  frame: number;
  capturedAt: string;
  clock: number | string | null;
  fragmentSha256: string;
  host: string;
}

export function tellFrame({ details }: Origin): Told {
  const { feedId, feedLabel, camera, frame, capturedAt, clock, fragmentSha256, host } =
    details as unknown as FrameDetails;
  const captured = `Frame captured ${exactTime(Date.parse(capturedAt))}`;
  return {
    source: camera ? `${feedLabel}, ${camera}` : feedLabel,
    moment: clock == null ? captured : `${captured}, at source clock ${clockText(clock)}`,
    facts: {
      Feed: feedId,
      Camera: camera ?? "all",
      Frame: String(frame),
      Captured: capturedAt,
      "Source clock": clock != null && String(clock),
      "Published by": host,
      "Fragment SHA-256": fragmentSha256,
    },
  };
}
