import { hrefOf } from "../../kit/router";
import { numberText } from "../../kit/text";
import type { Study } from "../../kit/wire";
import { Fold } from "../panel/Fold";
import { Rows, rowsOf } from "../panel/Rows";
import { worded } from "../panel/values";
import type { Viewing } from "../state/viewing";
import { durationText } from "./duration";

export function StudyFacts({ viewing }: { viewing: Viewing }) {
  const study = viewing.observing.scene.value?.study;
  if (!study) return null;
  const status = worded(study.status);
  const rows = rowsOf({
    Attempt: String(study.attempt),
    "This attempt": `${numberText(study.worldHours)} world hours`,
    "All attempts": `${numberText(study.accumulatedWorldHours)} world hours`,
    "Time limit": durationText(study.attemptDurationSeconds),
    Continues: study.autoContinue ? "Automatically" : "When you say",
    "Last stop": study.lastStopReason && worded(study.lastStopReason),
    Review: study.reviewStatus && worded(study.reviewStatus),
  });
  return (
    <section aria-label="Study">
      <Fold
        title="Study"
        memory="study"
        note={study.status === "failed" ? <span class="trouble">{status}</span> : status}
      >
        <p>{study.label}</p>
        <Rows rows={rows} />
        <Review study={study} />
      </Fold>
    </section>
  );
}

function Review({ study: { reviewMessage, reviewInteractionId } }: { study: Study }) {
  if (!reviewMessage && !reviewInteractionId) return null;
  return (
    <p>
      {reviewMessage}{" "}
      {reviewInteractionId && (
        <a href={hrefOf("questions", reviewInteractionId)}>Open the review</a>
      )}
    </p>
  );
}
