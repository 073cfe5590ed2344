import { fullTime } from "../kit/ui/Ago";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export function Day({ time }: { time: string }) {
  return (
    <time dateTime={time} title={fullTime(time)}>
      {DAY.format(new Date(time))}
    </time>
  );
}
