import { Callout } from "../../kit/ui/Callout";
import type { FolderAccess } from "../../kit/wire";
import { revealed } from "./permission";

const CONSEQUENCES = {
  survey: "It sees the names of the folder's documents and its git remotes, once.",
  register:
    "Mousecat indexes each listed file, and the files inside each listed folder, from now on. " +
    "Every host with the observer grant can then read them, until you remove the project.",
};

export function FolderRequest({ folder, request }: { folder: FolderAccess; request: string }) {
  const { purpose, root, namedRoot, paths, privatePaths } = folder;
  return (
    <>
      <p class="eyebrow">The folder</p>
      <pre class="verbatim">{revealed(root)}</pre>
      {namedRoot !== root && (
        <p class="muted">
          The host named <code>{revealed(namedRoot)}</code>, which leads there.
        </p>
      )}
      {paths.length > 0 && (
        <>
          <p class="eyebrow">The files and folders in it</p>
          <pre class="verbatim">
            {paths.map((path) => (path === "." ? "(the whole folder)" : revealed(path))).join("\n")}
          </pre>
        </>
      )}
      {privatePaths.length > 0 && (
        <Callout tone="problem">
          These may hold secrets: {privatePaths.map(revealed).join(", ")}
        </Callout>
      )}
      <p class="approval-terms">{CONSEQUENCES[purpose]}</p>
      <details>
        <summary class="eyebrow">The exact request</summary>
        <pre class="verbatim">{request}</pre>
      </details>
    </>
  );
}
