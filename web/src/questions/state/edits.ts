import { isPending } from "../../kit/records";
import { SignalMap } from "../../kit/signal-map";
import type { Answer, Item } from "../../kit/wire";

/** What this tab last made of an item's draft. A null answer discards it. */
export interface Edit {
  answer: Answer | null;
  /** An edit applies only while its item stays in the stage in which it was made. */
  stage: string;
  revision: number;
  isSaved: boolean;
}

export const edits = new SignalMap<Edit>();

/** Changes with every answer, hold, withdrawal and correction, but not with a deferral. */
export function stageOf(item: Item): string {
  return isPending(item) ? "pending" : `${item.status}/${item.corrections}`;
}
