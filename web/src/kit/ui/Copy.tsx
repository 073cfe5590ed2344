import { Check, Copy } from "lucide-preact";
import { useState } from "preact/hooks";
import { notify } from "../notices";
import { IconButton } from "./Button";

const CONFIRMATION_MS = 1_500;

export function useCopying(text: string) {
  const [isCopied, setCopied] = useState(false);

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), CONFIRMATION_MS);
    } catch {
      notify("The browser refused to copy. Select the text instead.");
    }
  };
  return { copy, isCopied };
}

export function CopyButton({ text, label }: { text: string; label: string }) {
  const { copy, isCopied } = useCopying(text);
  return (
    <IconButton icon={isCopied ? Check : Copy} label={isCopied ? "Copied" : label} onPress={copy} />
  );
}

export function ShellCommand({ command, label }: { command: string; label: string }) {
  return (
    <div class="shell-command">
      <code>{command}</code>
      <CopyButton text={command} label={label} />
    </div>
  );
}
