import type { Item, Superseded } from "../kit/wire";

export function Supersede(_: { item: Item; superseded?: Superseded }) {
  return null;
}
