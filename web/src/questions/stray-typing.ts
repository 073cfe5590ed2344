/** Words typed outside a field must not run as shortcuts. */

import { commands } from "../kit/commands";
import { chordOf, isDialogOpen, isTextField } from "../kit/keys";

// Longer than the gap between two letters.
const PAUSE_MS = 700;
const KEPT_ON_FREEFORM = ["j", "k", "n"];

/** The box of a free-form question. */
let answerBox: HTMLElement | null = null;
/** From Esc until the operator has worked in a dialog, which is what the shortcut was for. */
let wantsShortcuts = false;
let mutedUntil = 0;

export function sendTypingTo(box: HTMLElement | null): () => void {
  answerBox = box;
  wantsShortcuts = false;
  return () => {
    if (answerBox === box) answerBox = null;
  };
}

/** Listens on the document, and so ahead of the shortcuts, which listen on the window. */
export function catchStrayTyping(): () => void {
  document.addEventListener("keydown", onKeyDown);
  // While capturing, because a dialog keeps its keys to itself.
  document.addEventListener("keydown", noteDialog, true);
  return () => {
    document.removeEventListener("keydown", onKeyDown);
    document.removeEventListener("keydown", noteDialog, true);
  };
}

function noteDialog(): void {
  if (isDialogOpen()) wantsShortcuts = false;
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === "Escape") {
    wantsShortcuts = true;
    mutedUntil = 0;
  }
  if (!isStray(event)) return;

  const chord = chordOf(event);
  const isUnbound = /^\p{L}$/u.test(event.key) && !isShortcut(chord);
  const isMuted = event.timeStamp < mutedUntil;
  const startsAnswer = wantsShortcuts
    ? isUnbound
    : /^[\p{L}\p{N}]$/u.test(event.key) && !KEPT_ON_FREEFORM.includes(chord);
  if (answerBox && !isMuted && startsAnswer) {
    // The browser types the key wherever the focus is by then.
    answerBox.focus();
    event.stopPropagation();
  } else if (isMuted || isUnbound) {
    // A letter that is no shortcut is part of a word, and so is the rest until a pause.
    mutedUntil = event.timeStamp + PAUSE_MS;
    event.preventDefault();
  }
}

/** A character that no field or other listener has taken. */
function isStray(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return false;
  return event.key?.length === 1 && !isTextField(event.target) && !isDialogOpen();
}

function isShortcut(chord: string): boolean {
  return commands
    .peek()
    .some(({ keys = [] }) => keys.some((key) => key.split(" ").includes(chord)));
}
