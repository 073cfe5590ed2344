import { notify } from "../../kit/notices";
import { approvals } from "../../kit/records";

/** Apply only lets a change go ahead. Its card has gone by the time that it fails to land. */
export function reportUnlandedChanges(): void {
  approvals.onChange((id, before) => {
    const patch = approvals.peek(id)?.value.patch;
    if (!patch?.whyUnlanded || before?.value.patch?.whyUnlanded) return;
    notify(`The change to ${patch.project} that you approved did not land. ${patch.whyUnlanded}`);
  });
}
