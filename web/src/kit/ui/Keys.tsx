import { capsOf } from "../keys";

/** Key caps. Beside a label they are decoration, and stay out of its accessible name. */
export function Keys({ keys, spoken = false }: { keys: string; spoken?: boolean }) {
  return (
    <span class="keys" aria-hidden={!spoken}>
      {keys.split(" ").map((chord) => (
        <kbd key={chord}>{capsOf(chord).join(" ")}</kbd>
      ))}
    </span>
  );
}
