import { useEffect, useState } from "preact/hooks";
import { connection } from "./live";

export interface Loaded<Value> {
  value?: Value;
  error?: unknown;
}

/** Runs `load` whenever it changes, and after a failure again once the connection is back. */
export function useLoaded<Value>(load: (() => Promise<Value>) | null): Loaded<Value> {
  const [outcome, setOutcome] = useState<Loaded<Value> & { of?: unknown }>({});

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
  }, [load]);

  return outcome.of === load ? outcome : {};
}
