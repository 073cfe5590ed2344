/** A setting that several views share, fetched again when the live socket says that it changed. */

import { batch, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { messageOf } from "../kit/api";
import { settingsChanges } from "../kit/live";

export class Fetched<Value> {
  readonly latest = signal<Value | null>(null);
  readonly problem = signal<string | null>(null);
  #requests = 0;
  #shown = 0;

  constructor(private readonly load: () => Promise<Value>) {}

  /** For `Awaited`. */
  get reply() {
    return { problem: this.problem.value ?? undefined, retry: this.refresh };
  }

  /** Keeps it fresh until the returned function is called. */
  readonly follow = (): (() => void) =>
    // Nothing is fetched ahead of the socket's first message, which always counts as a change.
    settingsChanges.subscribe((count) => count > 0 && this.refresh());

  readonly refresh = async (): Promise<void> => {
    const request = ++this.#requests;
    try {
      const value = await this.load();
      // Replies may overtake each other.
      if (request < this.#shown) return;
      this.#shown = request;
      batch(() => {
        this.latest.value = value;
        this.problem.value = null;
      });
    } catch (error) {
      if (request === this.#requests) this.problem.value = messageOf(error);
    }
  };
}

/** The socket is silent on a notifier that failed, and slow on a call, while the operator is away. */
export function useRefreshOnReturn({ refresh }: Fetched<unknown>): void {
  useEffect(() => {
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [refresh]);
}
