import { useCallback, useEffect, useState } from "preact/hooks";
import { messageOf } from "./api";
import { connection } from "./live";

interface Outcome<Value> {
  value?: Value;
  error?: unknown;
}

export interface Loaded<Value> extends Outcome<Value> {
  problem?: string;
  retry: () => void;
}

/** Runs `load` whenever it changes, and after a failure again once the connection is back. */
export function useLoaded<Value>(load: (() => Promise<Value>) | null): Loaded<Value> {
  const [outcome, setOutcome] = useState<Outcome<Value> & { of?: unknown }>({});
  const [attempts, setAttempts] = useState(0);

  useEffect(() => {
    if (!load) return;
    let isWanted = true;
    let hasFailed = false;
    const attempt = async () => {
      hasFailed = false;
      try {
        const value = await load();
        if (isWanted) setOutcome({ of: load, value });
      } catch (error) {
        hasFailed = true;
        if (isWanted) setOutcome({ of: load, error });
      }
    };
    attempt();
    const stopRetrying = connection.subscribe((state) => {
      if (state === "live" && hasFailed) attempt();
    });
    return () => {
      isWanted = false;
      stopRetrying();
    };
  }, [load, attempts]);

  const retry = useCallback(() => setAttempts((count) => count + 1), []);
  const { value, error } = outcome.of === load ? outcome : {};
  return { value, error, problem: error ? messageOf(error) : undefined, retry };
}
