import { signal } from "@preact/signals";

const MINUTE_MS = 60_000;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const tick = signal(0);
setInterval(() => tick.value++, MINUTE_MS / 4);

export function fullTime(time: string): string {
  return DATE.format(new Date(time));
}

function span(minutes: number): string {
  if (minutes < 60) return `${minutes} min`;
  if (minutes < 48 * 60) return `${Math.floor(minutes / 60)} h`;
  return `${Math.floor(minutes / (24 * 60))} d`;
}

/** "4 min ago", or when brief "4 min". */
export function Ago({ time, brief = false }: { time: string; brief?: boolean }) {
  void tick.value;
  const minutes = Math.floor((Date.now() - Date.parse(time)) / MINUTE_MS);
  const [now, suffix] = brief ? ["now", ""] : ["just now", " ago"];
  return (
    <time dateTime={time} title={fullTime(time)}>
      {minutes < 1 ? now : span(minutes) + suffix}
    </time>
  );
}
