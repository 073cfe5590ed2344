import "./overlays.css";
import { History } from "lucide-preact";
import { useState } from "preact/hooks";
import { searchHistoryFor } from "../kit/citations/commands";
import { type Command, commands, isAvailable } from "../kit/commands";
import { matcher } from "../kit/text";
import { Combobox } from "../kit/ui/Combobox";
import { Dialog } from "../kit/ui/Dialog";
import { Keys } from "../kit/ui/Keys";
import { byGroup } from "./KeySheet";

export function Palette({ onClose }: { onClose: () => void }) {
  const [text, setText] = useState("");
  const matches = matcher(text);
  const found = byGroup(commands.value)
    .flatMap(([, members]) => members)
    .filter((command) => !command.keyOnly && isAvailable(command))
    .filter((command) => matches(command.label.toLowerCase()));
  const inHistory = text.trim() ? searchHistoryFor(text) : undefined;

  const run = (command: Command | undefined) => {
    if (!command) return;
    // Closing hands the focus back, which must not undo a command that moves it.
    document.querySelector<HTMLDialogElement>(".dialog-palette")?.close();
    onClose();
    command.run();
  };

  const suggestions = found.map((command) => ({
    key: command.label,
    content: (
      <>
        {command.label}
        {command.keys?.[0] && <Keys keys={command.keys[0]} />}
      </>
    ),
    pick: () => run(command),
  }));
  const searchHistory = () => run(inHistory);

  return (
    <Dialog title="Commands" kind="palette" onClose={onClose}>
      <Combobox
        label="Command"
        listLabel="Commands"
        placeholder="Type a command, or words to find"
        text={text}
        onText={setText}
        suggestions={suggestions}
        chords={{ Enter: searchHistory, "Shift+Enter": searchHistory, "Mod+k": onClose }}
      />
      {found.length === 0 && <p class="palette-empty">No command matches.</p>}
      {inHistory && (
        <button type="button" class="palette-onward" onClick={searchHistory}>
          <History /> <span class="truncated">{inHistory.label}</span>{" "}
          <Keys keys={found[0] ? "Shift+Enter" : "Enter"} />
        </button>
      )}
    </Dialog>
  );
}
