import "./citations.css";
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { recordHref } from "./href";
import { splitAtCitations } from "./patterns";

const MayLink = createContext(true);

/** Plain prose, with each id that it cites as a link. */
export function Cited({ text }: { text: string }) {
  return <>{cite(text)}</>;
}

/** As `Cited`, but without a component for each run of text in a long document. */
export function cite(text: string): ComponentChildren {
  const parts = splitAtCitations(text);
  if (parts.length === 1) return text;
  return parts.map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <Citation key={index} to={part}>
        {part}
      </Citation>
    ),
  );
}

/** For text that is already a link or a control, where a click has another meaning. */
export function Uncited({ children }: { children: ComponentChildren }) {
  return <MayLink.Provider value={false}>{children}</MayLink.Provider>;
}

/** A link to a record. Dragging over it selects its text, as on the prose around it. */
export function Citation({ to, children }: { to: string; children: ComponentChildren }) {
  if (!useContext(MayLink)) return <>{children}</>;
  return (
    <a class="citation" href={recordHref(to)} draggable={false} onClick={stayIfSelecting}>
      <Uncited>{children}</Uncited>
    </a>
  );
}

function stayIfSelecting(event: MouseEvent): void {
  const selection = getSelection();
  const link = event.currentTarget as Element;
  const beganHere = !selection?.isCollapsed && link.contains(selection?.anchorNode ?? null);
  if (event.detail > 0 && beganHere) event.preventDefault();
}
