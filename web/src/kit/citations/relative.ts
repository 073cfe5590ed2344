// Any origin will do: it is there only so that `URL` resolves the dots.
const ORIGIN = "https://project.invalid";
// A link that climbs out of the project loses this folder, and so gives itself away.
const ROOT = "/project-root/";
const SLUG_CHARS = 120;

/** The record that a link in one of a project's files names, unless it leads outside the project. */
export function refOfRelative(surfaceId: string, path: string, href: string): string | null {
  const base = ORIGIN + ROOT + path.split("/").map(encodeURIComponent).join("/");
  try {
    // As on a forge, a leading slash means the project's root.
    const url = new URL(href.replace(/^\/(?!\/)/, ROOT), base);
    if (url.origin !== ORIGIN || !url.pathname.startsWith(ROOT)) return null;
    const file = decodeURIComponent(url.pathname.slice(ROOT.length)).replace(/\/$/, "");
    const section = url.hash && `#${slugOf(decodeURIComponent(url.hash.slice(1)))}`;
    return file ? `source:${surfaceId}:${file}${section}` : null;
  } catch {
    return null;
  }
}

/** The daemon's name for a heading, however a link spells it. */
function slugOf(fragment: string): string {
  const text = fragment.slice(0, SLUG_CHARS).toLowerCase().normalize("NFC");
  const words = text.replace(/[^\p{L}\p{M}\p{N}\s_-]|\ufe0f/gu, "").match(/[^\s-]+/g);
  return words?.join("-") ?? "section";
}
