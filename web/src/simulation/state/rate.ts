import { signal } from "@preact/signals";

const TICK_MS = 1_000;
const TICKS_AVERAGED = 3;

/** Counts events, and tells how many there were each second of late. */
export class Rate {
  /** Null from a start until its first tick. */
  readonly perSecond = signal<number | null>(null);
  #total = 0;

  count(): void {
    this.#total += 1;
  }

  /** Runs until the returned function is called. */
  start(): () => void {
    const read = () => ({ at: performance.now(), total: this.#total });
    this.perSecond.value = null;
    let readings = [read()];
    const timer = setInterval(() => {
      const now = read();
      const [then = now] = readings;
      this.perSecond.value = ((now.total - then.total) * 1000) / (now.at - then.at);
      readings = [...readings, now].slice(-TICKS_AVERAGED);
    }, TICK_MS);
    return () => {
      clearInterval(timer);
      this.perSecond.value = 0;
    };
  }
}
