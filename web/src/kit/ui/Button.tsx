import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { type Command, isAvailable } from "../commands";
import { capsOf } from "../keys";
import { Keys } from "./Keys";

type Tone = "primary" | "plain" | "quiet" | "danger";

interface ButtonProps {
  onPress: () => void;
  children: ComponentChildren;
  tone?: Tone;
  keys?: string;
  disabled?: boolean;
}

export function Button({ onPress, children, tone = "plain", keys, disabled }: ButtonProps) {
  // The second half of a double click would land on whatever the first half brought up.
  const onClick = (event: MouseEvent) => !disabled && event.detail < 2 && onPress();
  return (
    <button type="button" class={`button ${tone}`} aria-disabled={disabled} onClick={onClick}>
      {children}
      {keys && <Keys keys={keys} />}
    </button>
  );
}

interface CommandButtonProps {
  command: Command;
  tone?: Tone;
  children?: ComponentChildren;
}

export function CommandButton({ command, tone, children }: CommandButtonProps) {
  return (
    <Button
      tone={tone}
      keys={command.keys?.[0]}
      disabled={!isAvailable(command)}
      onPress={() => command.run()}
    >
      {children ?? command.label}
    </Button>
  );
}

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  onPress: () => void;
}

/** A command as an icon. Its tooltip teaches the key. */
export function CommandIcon({ command, icon: Icon }: { command: Command; icon: LucideIcon }) {
  const { label, keys: [key] = [] } = command;
  const isOff = !isAvailable(command);
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      aria-disabled={isOff}
      title={key ? `${label} (${capsOf(key).join(" ")})` : label}
      onClick={() => !isOff && command.run()}
    >
      <Icon />
    </button>
  );
}

export function IconButton({ icon: Icon, label, onPress }: IconButtonProps) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onPress}>
      <Icon />
    </button>
  );
}
