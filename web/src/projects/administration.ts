/** The operator's commands on projects. */

import { useState } from "preact/hooks";
import { messageOf, post } from "../kit/api";
import type { Surface } from "../kit/wire";

type ProjectCommand =
  | { action: "add"; root: string; id?: string; projectRef?: string }
  | { action: "allow"; id: string }
  | { action: "remove"; id: string; isGroup: boolean };

interface Outcome {
  surface?: Surface;
}

/** Sends one command at a time, and keeps its refusal for the caller to show. */
export function useProjectCommand(onDone?: (outcome: Outcome) => void) {
  const [state, setState] = useState<{ isBusy?: boolean; problem?: string }>({});
  const send = (command: ProjectCommand) => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    post<Outcome>("/api/projects", command).then(
      (outcome) => {
        setState({});
        onDone?.(outcome);
      },
      (error) => setState({ problem: messageOf(error) }),
    );
  };
  return { ...state, send };
}
