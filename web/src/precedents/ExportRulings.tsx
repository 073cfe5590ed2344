import { messageOf } from "../kit/api";
import { useCommand } from "../kit/commands";
import { download } from "../kit/download";
import { mention, notify } from "../kit/notices";
import { counted } from "../kit/text";
import { CommandButton } from "../kit/ui/Button";
import { useAttempt } from "../kit/use-attempt";
import { exportRulings } from "./rulings";

export function ExportRulings({ project }: { project: string }) {
  const { attempt, isBusy } = useAttempt();
  const command = useCommand({
    label: "Export rulings",
    group: "Project",
    available: () => !isBusy,
    run: () => attempt(() => saveRulings(project)),
  });
  return <CommandButton command={command} tone="quiet" />;
}

async function saveRulings(projectRef: string): Promise<void> {
  try {
    const { project, count, markdown } = await exportRulings(projectRef);
    if (count === 0) return mention("This project has no rulings yet.");
    download(`${project}-rulings.md`, new Blob([markdown], { type: "text/markdown" }));
    mention(`Exported ${counted(count, "ruling")}.`);
  } catch (error) {
    notify(`The rulings were not exported. ${messageOf(error)}`);
  }
}
