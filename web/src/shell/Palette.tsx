import "./overlays.css";
import { History } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { searchHistoryFor } from "../kit/citations/commands";
import { type Command, commands, isAvailable } from "../kit/commands";
import { chordOf } from "../kit/keys";
import { matcher } from "../kit/text";
import { Dialog } from "../kit/ui/Dialog";
import { Keys } from "../kit/ui/Keys";
import { byGroup } from "./KeySheet";

export function Palette({ onClose }: { onClose: () => void }) {
  const [text, setText] = useState("");
  const [index, setIndex] = useState(0);
  const matches = matcher(text);
  const found = byGroup(commands.value)
    .flatMap(([, members]) => members)
    .filter((command) => !command.keyOnly && isAvailable(command))
    .filter((command) => matches(command.label.toLowerCase()));
  const inHistory = text.trim() ? searchHistoryFor(text) : undefined;
  const activeId = `command-${index}`;

  useLayoutEffect(() => {
    document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId]);

  const run = (command: Command | undefined) => {
    if (!command) return;
    // Closing hands the focus back, which must not undo a command that moves it.
    document.querySelector<HTMLDialogElement>(".dialog-palette")?.close();
    onClose();
    command.run();
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const chord = chordOf(event);
    if (chord === "ArrowDown") setIndex(Math.max(0, Math.min(index + 1, found.length - 1)));
    else if (chord === "ArrowUp") setIndex(Math.max(index - 1, 0));
    else if (chord === "Enter") run(found[index] ?? inHistory);
    else if (chord === "Shift+Enter") run(inHistory);
    else if (chord === "Mod+k") onClose();
    else return;
    event.preventDefault();
  };

  return (
    <Dialog title="Commands" kind="palette" onClose={onClose}>
      <input
        class="palette-field"
        type="text"
        role="combobox"
        aria-label="Command"
        aria-expanded={found.length > 0}
        aria-controls="commands"
        aria-activedescendant={found[index] && activeId}
        placeholder="Type a command, or words to find"
        autoComplete="off"
        data-autofocus
        value={text}
        onInput={(event) => {
          setText(event.currentTarget.value);
          setIndex(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div
        id="commands"
        class="palette-list"
        role="listbox"
        aria-label="Commands"
        hidden={!found[0]}
      >
        {found.map((command, position) => (
          <button
            key={command.label}
            id={`command-${position}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={position === index}
            onPointerMove={() => setIndex(position)}
            onClick={() => run(command)}
          >
            {command.label}
            {command.keys?.[0] && <Keys keys={command.keys[0]} />}
          </button>
        ))}
      </div>
      {found.length === 0 && <p class="palette-empty">No command matches.</p>}
      {inHistory && (
        <button type="button" class="palette-onward" onClick={() => run(inHistory)}>
          <History /> <span class="truncated">{inHistory.label}</span>{" "}
          <Keys keys={found[0] ? "Shift+Enter" : "Enter"} />
        </button>
      )}
    </Dialog>
  );
}
