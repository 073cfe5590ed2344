import "./shell.css";
import { CircleAlert, KeyRound } from "lucide-preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { messageOf, token } from "../kit/api";
import { useCommands } from "../kit/commands";
import { route } from "../kit/router";
import { isSigningIn, signInProblem } from "../kit/session";
import { Callout } from "../kit/ui/Callout";
import { ShellCommand } from "../kit/ui/Copy";
import { Loading, Placeholder } from "../kit/ui/Placeholder";
import { pendingCount } from "../questions/state/wall";
import { notifications } from "../settings/preferences";
import { closeOverlay, overlay, SHELL_COMMANDS } from "./commands";
import { Header } from "./Header";
import { KeySheet } from "./KeySheet";
import { Notices } from "./Notices";
import { Palette } from "./Palette";
import { currentView } from "./views";

function showCount(count: number): void {
  document.title = count > 0 ? `(${count}) Mousecat` : "Mousecat";
}

export function App() {
  // Not an ordinary effect: those wait for a frame, and a hidden tab draws none.
  useLayoutEffect(() => pendingCount.subscribe(showCount), []);
  if (token.value) return <Workspace />;
  return <main>{isSigningIn.value ? <Loading /> : <SignedOut />}</main>;
}

function Workspace() {
  useCommands(SHELL_COMMANDS);
  useLayoutEffect(notifications.follow, []);
  return (
    <>
      <Header />
      <main>
        <CurrentPage />
      </main>
      <Notices />
      {overlay.value === "palette" && <Palette onClose={closeOverlay} />}
      {overlay.value === "keys" && <KeySheet onClose={closeOverlay} />}
    </>
  );
}

function CurrentPage() {
  const [error, retry] = useErrorBoundary(reportError);
  useLayoutEffect(() => route.subscribe(retry), []);
  const { Page } = currentView.value;
  if (!error) return <Page />;
  return (
    <Placeholder icon={CircleAlert} title="This view could not be drawn">
      <p>{messageOf(error)}</p>
      <p>Your answers and drafts are safe. Reload the page to go on.</p>
    </Placeholder>
  );
}

function SignedOut() {
  return (
    <Placeholder icon={KeyRound} title="Sign in to Mousecat">
      <p>Only the operator may answer. To sign this browser in, run this in a terminal:</p>
      <ShellCommand command="mousecatd open" label="Copy the command" />
      <p>
        With <code>--print</code> it gives a link for another browser. A link works once, for five
        minutes.
      </p>
      {signInProblem.value && <Callout tone="problem">{signInProblem.value}</Callout>}
    </Placeholder>
  );
}
