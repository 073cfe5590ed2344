/** Reading a host's permission request. Whatever is not understood is still shown. */

import type { DiffLine } from "../../kit/markdown/diff-lines";
import { codeOf } from "../../kit/text";
import type { Approval } from "../../kit/wire";

export type Subject =
  { kind: "command" | "patch"; text: string } | { kind: "change"; before: string; after: string };

export interface Permission {
  wish: string;
  subject?: Subject;
  path?: string;
  reason?: string;
  others: [name: string, value: string][];
}

// Control, format and ignorable characters, and the odd spaces that pass for plain ones.
const UNSEEN = /[^\P{Cc}\n\t]|[\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]|[^\P{Zs} ]/gu;

export function revealed(text: string): string {
  return text.replace(UNSEEN, codeOf);
}

export function readPermission({ tool, request }: Approval): Permission {
  const fields = new Map<string, unknown>(Object.entries(JSON.parse(request)));
  const take = (name: string) => {
    const value = fields.get(name);
    if (typeof value !== "string") return undefined;
    fields.delete(name);
    return revealed(value);
  };

  const known = readKnownTool(tool, take);
  const others = [...fields]
    .filter(([name, value]) => !(name === "replace_all" && value === false))
    .map(([name, value]): [string, string] => [
      revealed(name),
      revealed(typeof value === "string" ? value : JSON.stringify(value, null, 2)),
    ]);
  return { ...known, others };
}

function readKnownTool(
  tool: string,
  take: (name: string) => string | undefined,
): Omit<Permission, "others"> {
  switch (tool) {
    case "Bash":
    case "PowerShell":
      return {
        wish: "run a command",
        subject: { kind: "command", text: take("command") ?? "" },
        reason: take("description"),
      };
    case "apply_patch":
      return {
        wish: "apply a patch",
        subject: { kind: "patch", text: take("command") ?? "" },
        reason: take("description"),
      };
    case "Edit":
      return {
        wish: "edit a file",
        path: take("file_path"),
        subject: {
          kind: "change",
          before: take("old_string") ?? "",
          after: take("new_string") ?? "",
        },
      };
    case "Write":
      return {
        wish: "create or replace a file",
        path: take("file_path"),
        subject: { kind: "change", before: "", after: take("content") ?? "" },
      };
    default:
      return { wish: `use ${revealed(tool)}` };
  }
}

/** Every line of Codex's patch. A unified diff's reader would drop those that look like headers. */
export function patchLines(patch: string): DiffLine[] {
  return patch.split("\n").map((text, index) => {
    const line = index + 1;
    if (text.startsWith("+")) return { kind: "added", text: text.slice(1), line };
    if (text.startsWith("-")) return { kind: "removed", text: text.slice(1), line };
    if (text.startsWith(" ")) return { kind: "context", text: text.slice(1), line };
    if (text === "") return { kind: "context", text, line };
    return { kind: text.startsWith("@@") ? "hunk" : "meta", text, line };
  });
}

/** A line for lists. */
export function gistOf(approval: Approval): string {
  const { wish, subject, path } = readPermission(approval);
  if (subject?.kind === "command") return subject.text.slice(0, 200);
  return path ? `${approval.tool} ${path.split(/[\\/]/).at(-1)}` : `Wants to ${wish}`;
}
