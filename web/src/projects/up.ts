import { useCommand } from "../kit/commands";
import { navigate } from "../kit/router";

// It must work beside every key of a card, where `u` uses a precedent.
export const UP_KEY = "b";

export function useUpCommand(href: string): void {
  useCommand({
    label: "Back up one level",
    group: "Projects",
    keys: [UP_KEY],
    run: () => navigate(href),
  });
}
