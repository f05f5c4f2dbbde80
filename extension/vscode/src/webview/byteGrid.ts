import type { Cell, Column, Member } from "../protocol";
import { element, link } from "./page";

const bytesPerRow = 16;

/** Steps of the golden angle keep neighbours apart, however many members there are. */
export function colour(target: HTMLElement, member: number): HTMLElement {
  target.style.setProperty("--hue", String((210 + member * 137.5) % 360));
  return target;
}

function cellsOf(column: Column): Cell[] {
  return column.rows.flatMap((row) => row.cells);
}

/** Whether a cell of another column holds a value that starts elsewhere in `base`. */
export function movedFrom(base: Column): (cell: Cell) => boolean {
  const starts = new Map(cellsOf(base).map((cell) => [cell.label, cell.start]));
  return (cell) => cell.member !== undefined && (starts.get(cell.label) ?? cell.start) !== cell.start;
}

export function movedMembers(base: Column, column: Column): Set<number | undefined> {
  return new Set(
    cellsOf(column)
      .filter(movedFrom(base))
      .map((cell) => cell.member),
  );
}

function drawCell(cell: Cell, member: Member | undefined, isMoved: boolean, key: string): HTMLElement {
  const name = cell.label || cell.kind;
  const count = `${cell.size} ${cell.size === 1 ? "byte" : "bytes"}`;
  // A narrow cell has room for a member's own name, but not for its path.
  const label = cell.size <= 4 ? cell.label.replace(/^[^,]*\.(?=[A-Za-z_])/, "") : cell.label;
  const text = cell.size > bytesPerRow ? `${name} (${count})` : label;
  const drawn = link(
    member?.location ?? null,
    key,
    `cell ${cell.kind}`,
    element("span", "", element("bdi", "", text)),
  );
  drawn.title = `${name}: ${count} at ${cell.offset}${isMoved ? ", moved" : ""}`;
  drawn.ariaLabel = drawn.title;
  drawn.style.gridColumn = `span ${Math.min(cell.size, bytesPerRow)}`;
  drawn.classList.toggle("moved", isMoved);
  drawn.classList.toggle("current", member?.atCursor ?? false);
  return cell.member === undefined ? drawn : colour(drawn, cell.member);
}

/** The grid is one stop for Tab, and the arrow keys move within it. */
function moveByArrows(grid: HTMLElement): void {
  const buttons = [...grid.querySelectorAll("button")];
  for (const button of buttons.slice(1)) button.tabIndex = -1;
  grid.addEventListener("keydown", (event) => {
    const at = buttons.findIndex((button) => button === document.activeElement);
    const top = buttons[at]?.offsetTop ?? 0;
    const above = buttons.filter((button) => button.offsetTop < top).at(-1)?.offsetTop;
    const destinations: Record<string, HTMLElement | undefined> = {
      ArrowLeft: buttons[at - 1],
      ArrowRight: buttons[at + 1],
      ArrowUp: buttons.find((button) => button.offsetTop === above),
      ArrowDown: buttons.find((button) => button.offsetTop > top),
      Home: buttons[0],
      End: buttons.at(-1),
    };
    if (!(event.key in destinations)) return;
    event.preventDefault();
    destinations[event.key]?.focus();
  });
}

export function byteGrid(column: Column, base: Column, members: Member[], key: string): HTMLElement {
  const isMoved = movedFrom(base);
  const grid = element(
    "div",
    "bytes",
    element("span", ""),
    ...["0", "4", "8", "12"].map((byte) => element("span", "ruler", byte)),
  );
  for (const row of column.rows) {
    grid.append(element("span", "offset", String(row.offset)));
    for (const cell of row.cells)
      grid.append(drawCell(cell, members[cell.member ?? -1], isMoved(cell), `${key} ${cell.offset}`));
  }
  grid.role = "group";
  grid.ariaLabel = `Bytes under ${key}`;
  moveByArrows(grid);
  return grid;
}
