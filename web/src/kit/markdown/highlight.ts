/** Loaded on first use: the grammars weigh as much as the rest of the page's own code. */

import type { RootContent } from "hast";
import bash from "highlight.js/lib/languages/bash";
import cpp from "highlight.js/lib/languages/cpp";
import csharp from "highlight.js/lib/languages/csharp";
import css from "highlight.js/lib/languages/css";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import json from "highlight.js/lib/languages/json";
import kotlin from "highlight.js/lib/languages/kotlin";
import python from "highlight.js/lib/languages/python";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import swift from "highlight.js/lib/languages/swift";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import { createLowlight } from "lowlight";

export interface Span {
  text: string;
  scope?: string;
}

const lowlight = createLowlight({
  bash,
  cpp,
  csharp,
  css,
  dockerfile,
  go,
  ini,
  java,
  json,
  kotlin,
  python,
  ruby,
  rust,
  sql,
  swift,
  typescript,
  xml,
  yaml,
});
lowlight.registerAlias({
  bash: ["shell", "console"],
  cpp: ["c"],
  typescript: ["javascript", "js", "jsx", "mjs"],
});

/** The spans of each line, or null for a language that has no grammar here. */
export function highlight(source: string, language: string): Span[][] | null {
  if (!lowlight.registered(language)) return null;
  const lines: Span[][] = [[]];

  const visit = (node: RootContent, scope?: string): void => {
    if (node.type === "element") {
      const inner = [node.properties.className].flat().join(" ");
      for (const child of node.children) visit(child, inner);
    } else if (node.type === "text") {
      node.value.split("\n").forEach((text, index) => {
        if (index > 0) lines.push([]);
        lines.at(-1)?.push({ text, scope });
      });
    }
  };

  for (const node of lowlight.highlight(language, source).children) visit(node);
  return lines;
}
