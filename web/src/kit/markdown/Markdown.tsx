import "./markdown.css";
import { Image, Square, SquareCheck } from "lucide-preact";
import { type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";
import { cite } from "../citations/Cited";
import { ExternalLink } from "../ui/ExternalLink";
import { Gradual } from "../ui/Gradual";
import { Code } from "./Code";
import { UnifiedDiff } from "./Diff";
import { Link } from "./Link";
import { blockLines } from "./lines";
import { isDiffFence, languageOf, type Node, type Parsed, textOf } from "./parse";
import { Table } from "./Table";

const MANY_CHILDREN = 200;
const TASK = /^\[([ xX])\] /;

export function Markdown({ parsed }: { parsed: Parsed }) {
  return useMemo(
    () => (
      <div class="markdown">
        {parsed.bareDiff && <UnifiedDiff source={parsed.bareDiff} firstLine={1} />}
        <Gradual entries={parsed.nodes} render={draw} inBlocks />
      </div>
    ),
    [parsed],
  );
}

function drawAll(nodes: Node[]): ComponentChildren {
  return nodes.length > MANY_CHILDREN ? <Gradual entries={nodes} render={draw} /> : nodes.map(draw);
}

function draw(node: Node): ComponentChildren {
  const { token, children } = node;
  const attribute = (name: string) => String(token.attrGet(name) ?? "");

  switch (token.type) {
    case "text":
      return cite(token.content);
    case "inline":
      return drawAll(children);
    case "softbreak":
      return "\n";
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "code_inline":
      return <code>{cite(token.content)}</code>;
    case "fence":
    case "code_block":
      return drawCode(node);
    case "paragraph_open":
      return <p {...blockLines(token)}>{drawAll(children)}</p>;
    case "heading_open": {
      // The question itself is the page's h1.
      const level = Math.min(6, Number(token.meta?.depth ?? 0) + 2);
      return h(`h${level}`, blockLines(token), drawAll(children));
    }
    case "list_item_open":
      return drawListItem(node);
    case "ordered_list_open":
      return <ol start={Number(attribute("start") || 1)}>{drawAll(children)}</ol>;
    case "table_open":
      return <Table node={node} drawAll={drawAll} />;
    case "details_open":
      return <details open={Boolean(token.meta?.open)}>{drawAll(children)}</details>;
    case "link_open":
      return <Link href={attribute("href")}>{drawAll(children)}</Link>;
    case "image":
      return (
        <ExternalLink href={attribute("src")}>
          <Image /> Image: {textOf(node) || attribute("src")}
        </ExternalLink>
      );
    default:
      // What remains are plain containers, whose tags come from the parser and never the text.
      return h(token.tag, null, drawAll(children));
  }
}

function drawCode({ token }: Node): ComponentChildren {
  const firstLine = (token.map?.[0] ?? 0) + (token.type === "fence" ? 2 : 1);
  if (isDiffFence(token)) return <UnifiedDiff source={token.content} firstLine={firstLine} />;
  return <Code source={token.content} language={languageOf(token)} firstLine={firstLine} />;
}

function drawListItem({ children }: Node): ComponentChildren {
  const [paragraph, ...blocks] = children;
  const [first, ...rest] = paragraph?.children[0]?.children ?? [];
  const task = first?.token.type === "text" && TASK.exec(first.token.content);
  if (!paragraph || !task) return <li>{drawAll(children)}</li>;

  const [Box, state] = task[1] === " " ? [Square, "To do"] : [SquareCheck, "Done"];
  return (
    <li class="task">
      <p {...blockLines(paragraph.token)}>
        <Box role="img" aria-label={state} />
        {cite(first.token.content.slice(task[0].length))}
        {drawAll(rest)}
      </p>
      {drawAll(blocks)}
    </li>
  );
}
