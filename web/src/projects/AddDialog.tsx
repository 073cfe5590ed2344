import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Command } from "../kit/commands";
import { hrefOf, navigate } from "../kit/router";
import { Callout } from "../kit/ui/Callout";
import { ConfirmDialog } from "../kit/ui/ConfirmDialog";
import { useAttempt } from "../kit/use-attempt";
import { administer } from "./administration";

interface Proposal {
  root?: string;
  projectRef?: string;
}

/** What the dialog starts with, while it is open. */
export const adding = signal<Proposal | null>(null);

export const addProject: Command = {
  label: "Add a project",
  group: "Projects",
  keys: ["a"],
  run: () => {
    adding.value = {};
  },
};

function close(): void {
  adding.value = null;
}

export function AddDialog({ proposal }: { proposal: Proposal }) {
  const [root, setRoot] = useState(proposal.root ?? "");
  const [id, setId] = useState("");
  const { attempt, isBusy, failure } = useAttempt();
  // File managers copy a path with quotes around it.
  const path = root.trim().replace(/^(["'])(.*)\1$/, "$2");
  const add = async () => {
    const { surface } = await administer({ ...proposal, action: "add", root: path, id: id.trim() });
    close();
    if (surface) navigate(hrefOf("projects", "surface", surface.surfaceId));
  };
  const confirm = () => path && attempt(add);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    confirm();
  };

  return (
    <ConfirmDialog
      title="Add a project"
      onClose={close}
      onConfirm={confirm}
      action="Add"
      keys="Enter"
      disabled={isBusy || !path}
    >
      <label class="project-field">
        Folder
        <input
          class="field"
          value={root}
          placeholder="~/code/kiln"
          spellcheck={false}
          data-autofocus
          onInput={({ currentTarget }) => setRoot(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </label>
      <label class="project-field">
        Id
        <input
          class="field"
          value={id}
          placeholder="The folder's name"
          spellcheck={false}
          onInput={({ currentTarget }) => setId(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </label>
      <p class="muted">
        Mousecat reads its README, instructions for agents, changelog, docs and decision records,
        and never writes there. Hosts can search them, and declare more of the folder's files.
      </p>
      {failure && <Callout tone="problem">{failure}</Callout>}
    </ConfirmDialog>
  );
}
