/** Markdown as a tree of markdown-it's tokens. No HTML is ever produced. */

import MarkdownIt, { type Token } from "markdown-it";
import { details } from "./details";
import { isUnifiedDiff } from "./diff-lines";

export interface Node {
  token: Token;
  children: Node[];
}

export interface Heading {
  text: string;
  line: number;
  /** From 0, and without gaps, whichever levels the author chose. */
  depth: number;
}

export interface Parsed {
  nodes: Node[];
  outline: Heading[];
  /** The whole source, when it is a diff with no fence around it. */
  bareDiff: string | null;
  hasDiff: boolean;
}

// Emphasis can nest without limit, and drawing it recurses.
const DEEPEST = 48;

const parser = new MarkdownIt({ html: false, linkify: true });
// Otherwise main.rs and setup.py would become links to Serbia and Paraguay.
parser.linkify.set({ fuzzyLink: false });
parser.block.ruler.before("table", "details", details, { alt: ["paragraph", "blockquote"] });

export function parseMarkdown(source: string): Parsed {
  if (isUnifiedDiff(source)) return { nodes: [], outline: [], bareDiff: source, hasDiff: true };
  const tokens = parser.parse(source, {});
  const nodes = treeOf(tokens);
  return { nodes, outline: outlineOf(nodes), bareDiff: null, hasDiff: tokens.some(isDiffFence) };
}

export function languageOf(fence: Token): string {
  return (
    fence.info
      .trim()
      .split(/[\s:{]/)[0]
      ?.toLowerCase() ?? ""
  );
}

export function isDiffFence(token: Token): boolean {
  if (token.type !== "fence") return false;
  const language = languageOf(token);
  return language ? ["diff", "patch"].includes(language) : isUnifiedDiff(token.content);
}

export function textOf(node: Node): string {
  return node.children.length > 0 ? node.children.map(textOf).join("") : node.token.content;
}

function treeOf(tokens: Token[]): Node[] {
  const roots: Node[] = [];
  const open: Node[][] = [];
  for (const token of tokens) {
    const siblings = open.at(-1) ?? roots;
    if (token.nesting < 0) {
      open.pop();
    } else if (token.nesting > 0 && open.length >= DEEPEST) {
      open.push(siblings);
    } else {
      const node = { token, children: treeOf(token.children ?? []) };
      siblings.push(node);
      if (token.nesting > 0) open.push(node.children);
    }
  }
  return roots;
}

/** Also notes each heading's depth on its token, where drawing finds it. */
function outlineOf(nodes: Node[]): Heading[] {
  let enclosing: string[] = [];
  return nodes
    .filter(({ token }) => token.type === "heading_open")
    .map((node) => {
      const { token } = node;
      enclosing = [...enclosing.filter((tag) => tag < token.tag), token.tag];
      const depth = enclosing.length - 1;
      token.meta = { depth };
      return { text: textOf(node), line: (token.map?.[0] ?? 0) + 1, depth };
    });
}
