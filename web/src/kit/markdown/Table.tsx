import type { ComponentChildren } from "preact";
import { Gradual } from "../ui/Gradual";
import { blockLines } from "./lines";
import { type Node, textOf } from "./parse";

interface TableProps {
  node: Node;
  drawAll: (nodes: Node[]) => ComponentChildren;
}

function alignmentOf({ token }: Node): string | undefined {
  return String(token.attrGet("style")).match(/right|center/)?.[0];
}

/** Each cell carries its column's name, which labels it once the table is stacked. */
export function Table({ node, drawAll }: TableProps) {
  const [head, body] = node.children;
  const columns = head?.children[0]?.children ?? [];
  const labels = columns.map(textOf);

  const drawRow = (row: Node) => (
    <tr {...blockLines(row.token)}>
      {row.children.map((cell, column) => (
        <td key={column} data-label={labels[column]} data-align={alignmentOf(cell)}>
          <span>{drawAll(cell.children)}</span>
        </td>
      ))}
    </tr>
  );

  return (
    <div class="table">
      <table>
        <thead>
          <tr>
            {columns.map((cell, column) => {
              const Cell = labels[column] ? "th" : "td";
              return (
                <Cell key={column} data-align={alignmentOf(cell)}>
                  {drawAll(cell.children)}
                </Cell>
              );
            })}
          </tr>
        </thead>
        <tbody>
          <Gradual entries={body?.children ?? []} render={drawRow} />
        </tbody>
      </table>
    </div>
  );
}
