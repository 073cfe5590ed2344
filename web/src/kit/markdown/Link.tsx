import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { Citation, Uncited } from "../citations/Cited";
import { splitAtCitations } from "../citations/patterns";
import { ExternalLink } from "../ui/ExternalLink";

/** Gives the record that a relative link names. Only a project's own documents have such links. */
export const RelativeLinks = createContext<(href: string) => string | null>(() => null);

export function Link({ href, children }: { href: string; children: ComponentChildren }) {
  const refOfRelative = useContext(RelativeLinks);
  const ref = splitAtCitations(href)[1] === href ? href : refOfRelative(href);
  if (ref) return <Citation to={ref}>{children}</Citation>;
  return (
    <ExternalLink href={href}>
      <Uncited>{children}</Uncited>
    </ExternalLink>
  );
}
