interface SegmentedProps<Value> {
  label: string;
  options: readonly (readonly [value: Value, name: string])[];
  chosen: Value | undefined;
  /** Also called for the option that is chosen already. */
  onChoose: (value: Value) => void;
}

/** A few exclusive options, side by side. */
export function Segmented<Value>({ label, options, chosen, onChoose }: SegmentedProps<Value>) {
  return (
    <fieldset class="segmented" aria-label={label}>
      {options.map(([value, name]) => (
        <button
          key={name}
          type="button"
          aria-pressed={value === chosen}
          onClick={() => onChoose(value)}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
