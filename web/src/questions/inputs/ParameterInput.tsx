import { useRef } from "preact/hooks";
import { useCommand } from "../../kit/commands";
import { Button } from "../../kit/ui/Button";
import type { Item, Option } from "../../kit/wire";
import { rangeOf } from "../state/answer";
import { changeDraft, useDraftField } from "../state/drafts";
import { DIGITS } from "./digits";

export function ParameterInput({ item: { key, question } }: { item: Item }) {
  const { parameter } = question;
  const range = rangeOf(parameter);
  const value = useDraftField(key, "value") ?? "";
  const field = useRef<HTMLInputElement>(null);
  const enter = (typed: string) => changeDraft(key, () => ({ value: typed || null }));

  useCommand({
    label: "Type the value",
    group: "Answer",
    keys: [...DIGITS, "-", ".", ","],
    keysLabel: "0–9",
    keyOnly: true,
    run: (key = "") => {
      enter(key);
      field.current?.focus();
    },
  });

  const bounds = [
    parameter?.min != null && `from ${parameter.min}`,
    parameter?.max != null && `up to ${parameter.max}`,
    parameter?.default != null && `default ${parameter.default}`,
  ].filter(Boolean);

  return (
    <div class={range ? "parameter numeric" : "parameter"}>
      <p class="eyebrow" id="parameter-bounds">
        {["Value", ...bounds].join(" · ")}
      </p>
      <input
        ref={field}
        class="field"
        type="text"
        inputMode={range && range.min >= 0 ? "decimal" : "text"}
        autoComplete="off"
        aria-label="Value"
        aria-describedby="parameter-bounds"
        value={value}
        onInput={(event) => enter(event.currentTarget.value)}
      />
      {parameter?.unit && <span class="muted">{parameter.unit}</span>}
      {range && (
        <input
          type="range"
          class={value ? undefined : "unset"}
          aria-label="Slider"
          {...range}
          step={parameter?.step || fittingStep(range)}
          value={value || (parameter?.default ?? range.min)}
          onInput={(event) => enter(event.currentTarget.value)}
        />
      )}
      {question.options.map((preset) => (
        <p class="preset" key={preset.label}>
          <Button onPress={() => enter(textOf(preset))}>{preset.label}</Button>
          <span class="muted">{preset.description}</span>
        </p>
      ))}
    </div>
  );
}

function textOf({ value }: Option): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** A power of ten that cuts the range into ten to a hundred steps, or 1 for a wider range. */
function fittingStep({ min, max }: { min: number; max: number }): number {
  return Math.min(1, Number(`1e${Math.floor(Math.log10(max - min || 1)) - 1}`));
}
