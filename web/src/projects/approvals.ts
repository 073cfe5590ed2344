/** Which approvals are about a project. */

import { projectKey } from "../kit/project-names";
import type { Approval, Node } from "../kit/wire";

export function isAbout(node: Node, { patch, codeRun, folder, asker }: Approval): boolean {
  const surfaceId = (patch ?? codeRun)?.project;
  if (surfaceId) return node.surfaces.includes(surfaceId);
  if (folder) return folder.root === node.root;
  if (!asker) return false;
  if (!asker.project) return node.kind === "unassigned";
  const { ref, root } = asker.project;
  return node.refs.includes(projectKey(ref)) || (root !== null && root === node.root);
}
