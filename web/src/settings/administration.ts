/** The hosts, and the operator's commands on them. */

import { post } from "../kit/api";
import { useAttempt } from "../kit/use-attempt";
import type { HostListing } from "../kit/wire";
import { Fetched } from "./fetched";

const PATH = "/api/hosts";

export const ANONYMOUS = "anonymous";
export const LOCAL = "local";

type HostCommand =
  { action: "grant" | "ungrant"; name: string; grant: string } | { action: "revoke"; name: string };

export const listing = new Fetched(() => post<HostListing>(PATH, { action: "list" }));

export function allowedBy(grant: string): string {
  return listing.latest.value?.grantAllows[grant] ?? "";
}

/** Sends one command at a time, and keeps its refusal for the caller to show. */
export function useHostCommand(onDone: () => void) {
  const { attempt, ...state } = useAttempt();
  const send = (command: HostCommand) =>
    attempt(async () => {
      await post(PATH, command);
      await listing.refresh();
      onDone();
    });
  return { send, ...state };
}
