import { BellOff, Keyboard, Unplug } from "lucide-preact";
import { isAvailable } from "../kit/commands";
import { connection } from "../kit/live";
import { hrefOf } from "../kit/router";
import { IconButton } from "../kit/ui/Button";
import { unmute } from "../settings/preferences";
import { showKeys } from "./commands";
import logo from "./favicon.svg";
import { currentView, VIEWS, type View } from "./views";

export function Header() {
  const { Tools } = currentView.value;
  const { tabs = [], icons = [] } = Object.groupBy(VIEWS, ({ icon }) => (icon ? "icons" : "tabs"));
  const linkTo = (view: View) => <ViewLink key={view.name} view={view} />;
  return (
    <header class="header">
      <span class="brand">
        <img src={logo} alt="" width="24" height="24" />
        <span>Mousecat</span>
      </span>
      <nav aria-label="Views">{tabs.map(linkTo)}</nav>
      {connection.value === "lost" && (
        <p class="offline" role="alert">
          <Unplug /> Connection lost. Reconnecting…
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

function ViewLink({ view }: { view: View }) {
  const { name, shortName, count, icon: Icon } = view;
  const link = {
    href: hrefOf(view.paths[0]),
    "aria-current": view === currentView.value ? ("page" as const) : undefined,
  };
  if (Icon) {
    return (
      <a class="icon-button" title={name} {...link}>
        <Icon />
        <span class="spoken-only">{name}</span>
      </a>
    );
  }
  return (
    <a class="tab" {...link}>
      <span class={shortName && "wide-only"}>{name}</span>
      {shortName && <span class="narrow-only">{shortName}</span>}{" "}
      {count && count.value > 0 && (
        <span class="tab-count">{count.value.toLocaleString("en")}</span>
      )}
    </a>
  );
}
