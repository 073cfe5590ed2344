import type { Signal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { messageOf, post } from "../../kit/api";
import { type Command, useCommands } from "../../kit/commands";
import { notify } from "../../kit/notices";
import { merge, type RecordsReply } from "../../kit/records";
import { hrefOf, navigate } from "../../kit/router";
import type { ApprovalRecord } from "../../kit/wire";
import { useArmed } from "../card/use-armed";
import { currentId } from "../state/selection";

export interface Choice {
  decision: "no" | "once" | "always" | "held";
  label: string;
  keys?: string[];
}

/** The commands that decide an approval. None works in the moment after its card appears. */
export function useDecisions(
  record: ApprovalRecord,
  choices: readonly Choice[],
  note?: Signal<string>,
): Command[] {
  const isArmed = useArmed().value;
  const [isDeciding, setDeciding] = useState(false);
  const offered = useMemo(
    () =>
      choices.map(
        ({ decision, ...naming }): Command => ({
          ...naming,
          group: "Approval",
          available: () => isArmed && !isDeciding,
          run: () => {
            setDeciding(true);
            decide(record, decision, note?.peek()).finally(() => setDeciding(false));
          },
        }),
      ),
    [record, choices, note, isArmed, isDeciding],
  );
  useCommands(offered);
  return offered;
}

async function decide(record: ApprovalRecord, decision: string, note?: string): Promise<void> {
  const { id, revision } = record;
  try {
    const reply = await post<RecordsReply>("/api/approvals", { id, revision, decision, note });
    merge(reply.records);
    if (currentId.peek() === id) navigate(hrefOf("questions"));
  } catch (error) {
    notify(`Your decision was not recorded. ${messageOf(error)}`, hrefOf("approvals", id));
  }
}
