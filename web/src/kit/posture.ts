/** How a view stood when it was left: its scroll positions, its unfolded parts and its focus. */

import { isTextField } from "./keys";

// A view may take this long to arrive, and its late parts this long to follow it.
const PATIENCE_MS = 10_000;
const SETTLING_MS = 400;
const OPERATOR_EVENTS = ["keydown", "pointerdown", "wheel", "input"];

/** Names an element so that its twin can be found once the view has been drawn anew. */
interface Locator {
  selector: string;
  nth: number;
}

interface Focus extends Locator {
  /** For a link: how far below the top of the window it stood. */
  top?: number;
  caret?: [start: number | null, end: number | null];
}

export interface Posture {
  folds: (Locator & { isOpen: boolean })[];
  panes: (Locator & { scrollTop: number; holdsFocus: boolean })[];
  focus: Focus | null;
}

const scrolled = new Set<Element>();
/** The field that lost the focus to a click on a link, and is the better one to have it back. */
let leftField: Element | null = null;

export function watchPosture(): void {
  const options = { capture: true, passive: true };
  addEventListener(
    "scroll",
    ({ target }) => target instanceof Element && scrolled.add(target),
    options,
  );
  addEventListener("keydown", () => (leftField = null), options);
  addEventListener(
    "pointerdown",
    ({ target }) => {
      const isCitation = target instanceof Element && target.closest(".citation");
      leftField = isCitation && isTextField(document.activeElement) ? document.activeElement : null;
    },
    options,
  );
}

export function takePosture(): Posture {
  for (const pane of scrolled) if (!pane.isConnected) scrolled.delete(pane);
  const focused = leftField?.isConnected ? leftField : document.activeElement;
  const panes = [...scrolled].filter(isInView);
  const innermost = panes.find(
    (pane) =>
      pane.contains(focused) &&
      !panes.some((other) => other !== pane && pane.contains(other) && other.contains(focused)),
  );
  return {
    folds: [...all("details")].map((fold, nth) => ({
      selector: "details",
      nth,
      isOpen: fold.hasAttribute("open"),
    })),
    panes: panes.map((pane) => ({
      ...locatorOf(pane),
      scrollTop: pane.scrollTop,
      holdsFocus: pane === innermost,
    })),
    focus: focused && isInView(focused) ? focusOn(focused) : null,
  };
}

/**
 * Restores a posture as its view arrives, piece by piece, and gives way to the operator at once.
 * The result stops it, and says whether there was anything left to restore.
 */
export function resumePosture(posture: Posture): () => boolean {
  const running = new AbortController();
  let until = performance.now() + PATIENCE_MS;
  let isComplete = false;

  const attempt = () => {
    if (!apply(posture) || isComplete) return;
    isComplete = true;
    until = performance.now() + SETTLING_MS;
  };
  const onFrame = () => {
    if (performance.now() > until) running.abort();
    if (running.signal.aborted) return;
    attempt();
    requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);

  // A frame is too long to wait for the focus: the next letter would be taken for a shortcut.
  const drawing = new MutationObserver(attempt);
  drawing.observe(document.body, { childList: true, subtree: true });
  running.signal.addEventListener("abort", () => drawing.disconnect());
  for (const name of OPERATOR_EVENTS) {
    addEventListener(name, () => running.abort(), { signal: running.signal, capture: true });
  }
  return () => {
    const wasPending = !running.signal.aborted && !isComplete;
    running.abort();
    return wasPending;
  };
}

/** Whether all of it could be applied. */
function apply({ folds, panes, focus }: Posture): boolean {
  const drawnFolds = all("details");
  for (const { nth, isOpen } of folds) drawnFolds[nth]?.toggleAttribute("open", isOpen);

  const focused = focus && find(focus);
  if (focused && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
    if (focus.caret && focused instanceof HTMLTextAreaElement) {
      focused.setSelectionRange(...focus.caret);
    }
  }

  const reached = panes.map(({ scrollTop, holdsFocus, ...locator }) => {
    const pane = find(locator);
    if (!pane) return false;
    pane.scrollTop = scrollTop;
    // What lies above the link may have changed its height meanwhile.
    if (holdsFocus && focused && focus.top !== undefined) {
      pane.scrollTop += focused.getBoundingClientRect().top - focus.top;
      return true;
    }
    return Math.abs(pane.scrollTop - scrollTop) < 1;
  });
  return reached.every(Boolean) && (!focus || Boolean(focused));
}

function focusOn(element: Element): Focus {
  const focus: Focus = locatorOf(element);
  if (element instanceof HTMLAnchorElement) focus.top = element.getBoundingClientRect().top;
  if (element instanceof HTMLTextAreaElement) {
    focus.caret = [element.selectionStart, element.selectionEnd];
  }
  return focus;
}

function locatorOf(element: Element): Locator {
  const name = ["href", "aria-label", "aria-labelledby"].find((each) => element.hasAttribute(each));
  const [firstClass] = element.classList;
  const mark = name
    ? `[${name}="${CSS.escape(element.getAttribute(name) ?? "")}"]`
    : firstClass && `.${CSS.escape(firstClass)}`;
  const selector = element.localName + (mark ?? "");
  return { selector, nth: [...all(selector)].indexOf(element as HTMLElement) };
}

function find({ selector, nth }: Locator): HTMLElement | undefined {
  return all(selector)[nth];
}

function all(selector: string): NodeListOf<HTMLElement> {
  return document.querySelectorAll(`main ${selector}`);
}

function isInView(element: Element): boolean {
  return element.closest("main, dialog")?.localName === "main";
}
