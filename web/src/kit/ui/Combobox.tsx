import "./combobox.css";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { chordOf } from "../keys";

export interface Suggestion {
  key: string;
  content: ComponentChildren;
  pick: () => void;
}

interface ComboboxProps {
  label: string;
  listLabel: string;
  placeholder: string;
  text: string;
  onText: (text: string) => void;
  suggestions: Suggestion[];
  /** What other chords do in the field. Enter is among them while nothing is suggested. */
  chords?: Record<string, (() => void) | undefined>;
}

/** A field in a dialog, above a list that the arrows walk and Enter picks from. */
export function Combobox(props: ComboboxProps) {
  const { label, listLabel, placeholder, text, onText, suggestions, chords } = props;
  const listId = useId();
  // By key, so that a suggestion that arrives cannot slip under Enter.
  const [activeKey, setActiveKey] = useState<string>();
  const active = suggestions.find(({ key }) => key === activeKey) ?? suggestions[0];
  const index = active ? suggestions.indexOf(active) : 0;
  const activeId = `${listId}-${index}`;

  useLayoutEffect(() => setActiveKey(suggestions[0]?.key), [text]);
  useLayoutEffect(() => {
    document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId]);

  const step = (by: number) => setActiveKey((suggestions[index + by] ?? active)?.key);
  const actions: ComboboxProps["chords"] = {
    ...chords,
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    Enter: active?.pick ?? chords?.Enter,
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const action = actions[chordOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  };

  return (
    <>
      <input
        class="field"
        type="text"
        role="combobox"
        aria-label={label}
        aria-expanded={active !== undefined}
        aria-controls={listId}
        aria-activedescendant={active && activeId}
        placeholder={placeholder}
        autoComplete="off"
        data-autofocus
        value={text}
        onInput={(event) => onText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div id={listId} class="suggestions" role="listbox" aria-label={listLabel} hidden={!active}>
        {suggestions.map(({ key, content, pick }, position) => (
          <button
            key={key}
            id={`${listId}-${position}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={position === index}
            onPointerMove={() => setActiveKey(key)}
            onClick={pick}
          >
            {content}
          </button>
        ))}
      </div>
    </>
  );
}
