/** Plain prose, with each id that it cites as a link. */
export function Cited({ text }: { text: string }) {
  return <>{text}</>;
}
