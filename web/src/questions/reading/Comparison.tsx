import { useCallback } from "preact/hooks";
import { FoldedDiff } from "../../kit/markdown/Diff";
import { counted } from "../../kit/text";
import { Callout } from "../../kit/ui/Callout";
import { Loading } from "../../kit/ui/Placeholder";
import { useLoaded } from "../../kit/use-loaded";

export function Comparison({ oldText, newText }: { oldText: string; newText: string }) {
  const { value: lines, error } = useLoaded(
    useCallback(
      async () => (await import("./changes")).changesBetween(oldText, newText),
      [oldText, newText],
    ),
  );
  if (error) return <Callout tone="problem">The comparison could not be loaded.</Callout>;
  if (!lines) return <Loading />;
  const count = (kind: string) => lines.filter((line) => line.kind === kind).length;
  return (
    <>
      <p class="eyebrow changes-count">
        {counted(count("added"), "line")} added, {count("removed")} removed
      </p>
      <FoldedDiff lines={lines} />
    </>
  );
}
