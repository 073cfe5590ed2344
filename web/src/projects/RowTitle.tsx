import { Uncited } from "../kit/citations/Cited";
import { Phrase } from "../kit/ui/Phrase";

/** A prompt with its code and emphasis, inside a row that is itself a link. */
export function RowTitle({ text }: { text: string }) {
  return (
    <span class="project-row-title">
      <span>
        <Uncited>
          <Phrase text={text} />
        </Uncited>
      </span>
    </span>
  );
}
