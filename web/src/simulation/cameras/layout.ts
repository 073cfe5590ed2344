export interface Layout {
  columns: number;
  /** Of one view, in pixels. */
  width: number;
}

/** The columns that make views of these ratios largest, with all of them in the room. */
export function bestLayout(ratios: number[], room: DOMRectReadOnly, gap: number): Layout {
  let best = { columns: 1, width: 0 };
  for (let columns = 1; columns <= ratios.length; columns++) {
    const rows = Map.groupBy(ratios, (_, index) => Math.floor(index / columns));
    const heightPerWidth = [...rows.values()].reduce((sum, row) => sum + 1 / Math.min(...row), 0);
    const width = Math.floor(
      Math.min(
        (room.width - gap * (columns - 1)) / columns,
        (room.height - gap * (rows.size - 1)) / heightPerWidth,
      ),
    );
    if (width > best.width) best = { columns, width };
  }
  return best;
}
