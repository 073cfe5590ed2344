import { Inbox } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { ShellCommand } from "../kit/ui/Copy";
import { Placeholder } from "../kit/ui/Placeholder";
import { ANONYMOUS, LOCAL, listing } from "../settings/administration";

export function EmptyWall() {
  useLayoutEffect(listing.follow, []);
  const names = (listing.latest.value?.hosts ?? [])
    .filter(({ name, status }) => status === "active" && name !== ANONYMOUS && name !== LOCAL)
    .map(({ name }) => name);

  return (
    <Placeholder icon={Inbox} title="No questions are waiting">
      {names.length === 0 ? (
        <>
          <p>
            When an agent needs a decision, it appears here at once. Connect each host one time,
            then tell it to ask through Mousecat.
          </p>
          <Connecting />
        </>
      ) : (
        <>
          <p>
            When an agent needs a decision, it appears here at once. Hosts that are set up:{" "}
            {names.join(", ")}.
          </p>
          <details class="connect-another">
            <summary>Connect another host</summary>
            <Connecting />
          </details>
        </>
      )}
    </Placeholder>
  );
}

function Connecting() {
  const url = `${location.origin}/mcp`;
  return (
    <>
      <h2 class="eyebrow">Every host on this machine</h2>
      <ShellCommand label="Copy the set-up command" command="mousecatd setup" />
      <h2 class="eyebrow">Or Codex by hand, with no token</h2>
      <ShellCommand
        label="Copy the Codex command"
        command={`codex mcp add mousecat --url ${url}`}
      />
      <h2 class="eyebrow">Or Claude Code by hand, with no token</h2>
      <ShellCommand
        label="Copy the Claude Code command"
        command={`claude mcp add --transport http --scope user mousecat ${url}`}
      />
      <h2 class="eyebrow">Any other MCP client</h2>
      <ShellCommand label="Copy the MCP address" command={url} />
    </>
  );
}
