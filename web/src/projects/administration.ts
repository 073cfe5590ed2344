/** The operator's commands on projects. */

import { post } from "../kit/api";
import type { Surface } from "../kit/wire";

type ProjectCommand =
  | { action: "add"; root: string; id?: string; projectRef?: string }
  | { action: "allow"; id: string }
  | { action: "remove"; id: string; isGroup: boolean };

export function administer(command: ProjectCommand): Promise<{ surface?: Surface }> {
  return post("/api/projects", command);
}
