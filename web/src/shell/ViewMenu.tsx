import { ChevronDown } from "lucide-preact";
import { useState } from "preact/hooks";
import { Dialog } from "../kit/ui/Dialog";
import { ViewLink } from "./ViewLink";
import { linkedView, type View } from "./views";

/** Stands in for the tabs that a phone has no room for, and names the one that is current. */
export function ViewMenu({ views }: { views: View[] }) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  const current = views.find((view) => view === linkedView.value);
  return (
    <>
      <button
        type="button"
        class="tab view-menu"
        aria-haspopup="dialog"
        aria-current={current && "page"}
        onClick={() => setOpen(true)}
      >
        {current ? (current.shortName ?? current.name) : "More"} <ChevronDown />
      </button>
      {isOpen && (
        <Dialog title="More views" kind="menu" onClose={close}>
          {views.map((view) => (
            <ViewLink key={view.name} view={view} onClick={close} />
          ))}
        </Dialog>
      )}
    </>
  );
}
