import { useCommand } from "../../kit/commands";

export const DIGITS = [..."0123456789"];

/** Gives the digit keys their meaning on this card. */
export function useDigits(label: string, onDigit: (digit: number) => void): void {
  useCommand({
    label,
    group: "Answer",
    keys: DIGITS,
    keysLabel: "1–9",
    keyOnly: true,
    run: (key) => onDigit(Number(key)),
  });
}

/** The key of an option, for the first nine. */
export function digitOf(choice: number): string | undefined {
  return DIGITS[choice + 1];
}
