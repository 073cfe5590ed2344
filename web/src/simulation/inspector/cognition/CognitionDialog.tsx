import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Command, useCommand } from "../../../kit/commands";
import type { CognitionSettings } from "../../../kit/wire";
import { NumberSetting, numberIn } from "../../panel/NumberSetting";
import { OrderDialog } from "../../panel/OrderDialog";
import type { Remote } from "../../state/remote";
import type { Viewing } from "../../state/viewing";
import { OF_PEOPLE } from "../keys";

/** The bounds are the format's, for a producer that declares none. `scale` is typed per unit. */
const FIELDS = [
  { name: "opponentShare", label: "Opposing model's share", unit: "%", scale: 100, min: 0, max: 1 },
  { name: "opportunitiesPerHour", label: "Decisions an hour", unit: "", scale: 1, min: 1, max: 60 },
  { name: "maxDepth", label: "Depth of hypotheses", unit: "", scale: 1, min: 1, max: 4 },
] as const;

type Field = (typeof FIELDS)[number];

/** The settings as they were when the dialog opened. Null while it is closed. */
const opened = signal<CognitionSettings | null>(null);

export function changingCognition({ observing, remote }: Viewing): Command {
  const current = () =>
    observing.lastSeen.value?.person.cognition?.settings ?? observing.scene.value?.cognition;
  return {
    group: OF_PEOPLE.group,
    label: "Cognition settings",
    available: () => Boolean(remote.offered("cognition") && current()),
    run: () => {
      opened.value = current() ?? null;
    },
  };
}

function close(): void {
  opened.value = null;
}

/** Outside the inspector, so that nothing that happens to a person can close it. */
export function CognitionDialog({ viewing }: { viewing: Viewing }) {
  useCommand(changingCognition(viewing));
  useLayoutEffect(() => close, []);
  return opened.value && <Form remote={viewing.remote} settings={opened.value} />;
}

function Form({ remote, settings }: { remote: Remote; settings: CognitionSettings }) {
  const [texts, setTexts] = useState<Partial<Record<Field["name"], string>>>({});
  const fields = FIELDS.map((field) => {
    const text = texts[field.name] ?? String(tidy(settings[field.name] * field.scale));
    return { ...field, text, ...read(field, text, remote) };
  });
  const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
  return (
    <OrderDialog
      remote={remote}
      command="cognition"
      values={fields.some(({ fault }) => fault) ? null : values}
      title="Cognition settings"
      action="Apply"
      onClose={close}
    >
      <p class="muted">
        These hold for everyone in the simulation. The share is how many of a person's decisions the
        opposing model makes, in place of their usual one.
      </p>
      {fields.map(({ name, label, unit, text, hint, fault }, index) => (
        <NumberSetting
          key={name}
          {...{ label, text, hint, fault }}
          isFirst={index === 0}
          onText={(typed) => setTexts((others) => ({ ...others, [name]: typed }))}
        >
          {unit}
        </NumberSetting>
      ))}
    </OrderDialog>
  );
}

function read(field: Field, text: string, remote: Remote) {
  const declared = remote.declared("cognition")?.parameters[field.name];
  const [min, max] = [declared?.min ?? field.min, declared?.max ?? field.max];
  const isWhole = field.scale === 1;
  const value = tidy(numberIn(text) / field.scale);
  const isValid = value >= min && value <= max && (!isWhole || Number.isInteger(value));
  const span = `${tidy(min * field.scale)} to ${tidy(max * field.scale)}`;
  const fault = isValid ? undefined : `Enter a ${isWhole ? "whole " : ""}number from ${span}.`;
  return { value, fault, hint: `From ${span}.` };
}

/** Without the tail that scaling leaves in floating point. */
function tidy(value: number): number {
  return Number(value.toPrecision(12));
}
