import "./precedents.css";
import { Check, Scale } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { recordHref } from "../kit/citations/href";
import { Phrase } from "../kit/ui/Phrase";
import type { Offer } from "../kit/wire";
import { Day } from "./Day";

export const PANEL_ID = "precedent";

/** An earlier ruling, with its own question, so that the operator can judge whether it fits. */
export function RulingPanel({ offer, children }: { offer: Offer; children: ComponentChildren }) {
  const { ref, question, verdict, remarks, answeredAt, corrected } = offer.ruling;
  return (
    <section id={PANEL_ID} class="precedent" aria-label="Precedent">
      <p class="precedent-head">
        <Scale />
        <strong>
          You decided this on <Day time={answeredAt} />
        </strong>
        {corrected && <span class="badge">Corrected</span>}
        {offer.isSuccessor && <span class="badge">Supersedes an older ruling</span>}
        <a href={recordHref(ref)}>Open</a>
      </p>
      <p class="muted verbatim">
        <Phrase text={question} />
      </p>
      {verdict && (
        <p class="precedent-verdict">
          <Check />
          <span>
            <Phrase text={verdict} />
          </span>
        </p>
      )}
      {remarks && (
        <p class="verbatim">
          <Phrase text={remarks} />
        </p>
      )}
      {children}
    </section>
  );
}
