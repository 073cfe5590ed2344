import { BellOff, Keyboard, Unplug } from "lucide-preact";
import { isAvailable } from "../kit/commands";
import { connection } from "../kit/live";
import { IconButton } from "../kit/ui/Button";
import { unmute } from "../settings/preferences";
import { showKeys } from "./commands";
import logo from "./favicon.svg";
import { ViewLink } from "./ViewLink";
import { ViewMenu } from "./ViewMenu";
import { currentView, VIEWS, type View } from "./views";

const LOST = "Connection lost. Reconnecting…";

export function Header() {
  const { Tools } = currentView.value;
  const linked = VIEWS.filter(({ partOf }) => !partOf);
  const { tabs = [], icons = [] } = Object.groupBy(linked, ({ icon }) => (icon ? "icons" : "tabs"));
  const linkTo = (view: View) => <ViewLink key={view.name} view={view} />;
  return (
    <header class="header">
      <span class="brand">
        <img src={logo} alt="" width="24" height="24" />
        <span class="wide-only">Mousecat</span>
      </span>
      <nav aria-label="Views">
        {tabs.map(linkTo)}
        <ViewMenu views={tabs.slice(1)} />
      </nav>
      {connection.value === "lost" && (
        <p class="offline" role="alert" title={LOST}>
          <Unplug />{" "}
          <span class="truncated" aria-hidden="true">
            Offline
          </span>
          <span class="spoken-only">{LOST}</span>
        </p>
      )}
      {Tools && <Tools key={currentView.value.name} />}
      {isAvailable(unmute) && (
        <IconButton icon={BellOff} label={unmute.label} onPress={unmute.run} />
      )}
      <span class="keyboard-only">
        <IconButton icon={Keyboard} label={showKeys.label} onPress={showKeys.run} />
      </span>
      {icons.map(linkTo)}
    </header>
  );
}
