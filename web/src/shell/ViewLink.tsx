import { hrefOf } from "../kit/router";
import { linkedView, type View } from "./views";

export function ViewLink({ view, onClick }: { view: View; onClick?: () => void }) {
  const { name, shortName, count, icon: Icon } = view;
  const link = {
    href: hrefOf(view.paths[0]),
    "aria-current": view === linkedView.value ? ("page" as const) : undefined,
    onClick,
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
