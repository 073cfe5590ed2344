import { useLayoutEffect } from "preact/hooks";
import { isTextField } from "../../kit/keys";
import type { Item } from "../../kit/wire";
import { typingIn } from "../state/typing";

function stopTyping(): void {
  typingIn.value = null;
}

/** The handlers with which a card follows the focus into and out of its text fields. */
export function useTyping(item: Item) {
  useLayoutEffect(() => stopTyping, []);
  const follow = ({ target }: Event) => {
    typingIn.value = isTextField(target) ? (typingIn.peek() ?? item) : null;
  };
  const onFocusOut = ({ target, relatedTarget }: FocusEvent) => {
    // Switching to another window also blurs the field.
    if (document.activeElement !== target && !isTextField(relatedTarget)) stopTyping();
  };
  return { onFocusIn: follow, onInputCapture: follow, onFocusOut };
}
