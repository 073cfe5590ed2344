import { messageOf } from "../kit/api";
import { useCommand } from "../kit/commands";
import { mention, notify } from "../kit/notices";
import { counted } from "../kit/text";
import { CommandButton } from "../kit/ui/Button";
import { exportRulings } from "./rulings";
import { useAttempt } from "./use-attempt";

// The browser reads the file some time after the click.
const DOWNLOAD_MS = 60_000;

export function ExportRulings({ project }: { project: string }) {
  const { attempt, isBusy } = useAttempt();
  const command = useCommand({
    label: "Export rulings",
    group: "Project",
    available: () => !isBusy,
    run: () => attempt(() => download(project)),
  });
  return <CommandButton command={command} />;
}

async function download(projectRef: string): Promise<void> {
  try {
    const { project, count, markdown } = await exportRulings(projectRef);
    if (count === 0) return mention("This project has no rulings yet.");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([markdown], { type: "text/markdown" }));
    link.download = `${project}-rulings.md`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
    mention(`Exported ${counted(count, "ruling")}.`);
  } catch (error) {
    notify(`The rulings were not exported. ${messageOf(error)}`);
  }
}
