/** `project:kiln`, `kiln` and `Kiln` are one project, here as in the daemon. */

import type { Project } from "./wire";

export function projectName(ref: string): string {
  return ref.replace(/^project:(?=.)/i, "");
}

/** Two spellings of a project are the same project if this is the same. */
export function projectKey(ref: string): string {
  return projectName(ref.trim()).toLowerCase();
}

export function nameOfProject(project: Project | null | undefined, none = "No project"): string {
  return project ? projectName(project.ref) : none;
}
