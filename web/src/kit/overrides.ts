/** A direction override in someone's text would reverse it, and the page's own words after it. */

import { options } from "preact";
import { codeOf } from "./text";

const OVERRIDES = /[\u202d\u202e]/g;

/** From now on each is drawn as its code. Done here, so that no view can forget it. */
export function revealOverrides(): void {
  const next = options.vnode;
  options.vnode = (vnode) => {
    // A text node has its text in place of props.
    const node: { props: unknown } = vnode;
    if (typeof node.props === "string") node.props = node.props.replace(OVERRIDES, codeOf);
    next?.(vnode);
  };
}
