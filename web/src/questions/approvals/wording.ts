/** An approval in one line. */

import { nameOfProject } from "../../kit/project-names";
import { counted } from "../../kit/text";
import type { Approval } from "../../kit/wire";
import { gistOf, revealed } from "./permission";

export function wishOf({ host, folder, forwarding, patch, grantAllows }: Approval): string {
  if (patch) {
    return `${host} wants to change ${counted(patch.paths.length, "file")} in ${patch.project}`;
  }
  if (forwarding) {
    return `${host} wants to call ${revealed(forwarding.capability)} of ${forwarding.upstream}`;
  }
  if (!folder) return `${host} wants to ${grantAllows}`;
  const name = revealed(folder.root.split(/[\\/]/).at(-1) || folder.root);
  const isSurvey = folder.purpose === "survey";
  return `${host} wants to ${isSurvey ? "look into" : "read files in"} the folder ${name}`;
}

/** For lists, where a host's own prompt must also say whose it is. */
export function lineOf(approval: Approval): string {
  const { asker } = approval;
  if (!asker) return wishOf(approval);
  return `${nameOfProject(asker.project)} · ${asker.agent.name} · ${gistOf(approval)}`;
}
