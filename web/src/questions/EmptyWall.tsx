import { Inbox } from "lucide-preact";
import { ShellCommand } from "../kit/ui/Copy";
import { Placeholder } from "../kit/ui/Placeholder";

export function EmptyWall() {
  const url = `${location.origin}/mcp`;
  return (
    <Placeholder icon={Inbox} title="No questions are waiting">
      <p>
        When an agent needs a decision, it appears here at once. Connect each host one time, then
        tell it to ask through Mousecat.
      </p>
      <h2 class="eyebrow">Every host on this machine</h2>
      <ShellCommand label="Copy the set-up command" command="mousecatd setup" />
      <h2 class="eyebrow">Or Codex alone</h2>
      <ShellCommand
        label="Copy the Codex command"
        command={`codex mcp add mousecat --url ${url}`}
      />
      <h2 class="eyebrow">Or Claude Code alone</h2>
      <ShellCommand
        label="Copy the Claude Code command"
        command={`claude mcp add --transport http --scope user mousecat ${url}`}
      />
      <h2 class="eyebrow">Any other MCP client</h2>
      <ShellCommand label="Copy the MCP address" command={url} />
    </Placeholder>
  );
}
