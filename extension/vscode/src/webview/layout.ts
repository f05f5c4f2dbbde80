import type { Column, Layout, LayoutAnswer, Place } from "../protocol";
import { byteGrid, colour, movedMembers } from "./byteGrid";
import { element, host, link, note, send, start, table } from "./page";

function titleOf(column: Column): string {
  return column.rules[0] ?? "";
}

/** The columns in use, and those of the rules that were ticked. Until any are, one rule is there for contrast. */
function isShown(column: Column, index: number): boolean {
  const ticked = host.getState();
  if (index === 0 || column.users.length > 0) return true;
  return ticked ? column.rules.some((rule) => ticked.includes(rule)) : index === 1;
}

function picker(names: string[], shown: string): HTMLElement {
  const select = element("select", "", ...names.map((name) => new Option(name, name, false, name === shown)));
  select.ariaLabel = "Struct or block";
  select.dataset.key = "picker";
  select.addEventListener("change", () => {
    send({ kind: "pick", name: select.value });
  });
  return select;
}

function ruleSwitches({ columns }: Layout): HTMLElement {
  const others = columns.filter((column, index) => index > 0 && column.users.length === 0);
  if (columns.length === 1) return note("Every rule agrees on these offsets.");
  const switches = others.map((column) => {
    const box = element("input", "");
    box.type = "checkbox";
    box.checked = isShown(column, columns.indexOf(column));
    box.dataset.key = `rule ${titleOf(column)}`;
    box.addEventListener("change", () => {
      const before =
        host.getState() ??
        columns
          .filter(isShown)
          .filter((each) => others.includes(each))
          .map(titleOf);
      const rest = before.filter((rule) => !column.rules.includes(rule));
      host.setState(box.checked ? [...rest, titleOf(column)] : rest);
      redraw();
    });
    const label = element("label", "", box, titleOf(column));
    label.title = column.rules.join(", ");
    return label;
  });
  return element("div", "switches", others.length > 0 && element("span", "note", "Compare with"), ...switches);
}

function drawColumn(column: Column, base: Column, layout: Layout): HTMLElement {
  const size = element("span", column.size === base.size ? "note" : "differs", column.size);
  return element(
    "section",
    "column",
    element("h2", "", titleOf(column), " ", size),
    note(column.users.length > 0 ? `Used by ${column.users.join(", ")}` : "Not in use here"),
    byteGrid(column, base, layout.members, titleOf(column)),
    ...column.notes.map(note),
    column.rules.length > 1 && note(`Same offsets: ${column.rules.slice(1).join(", ")}`),
  );
}

function placeText(place: Place | undefined): string {
  return `${place?.offset ?? "?"}${place?.size == null ? "" : ` + ${place.size}`}`;
}

function memberTable(layout: Layout, columns: Column[], base: Column): HTMLElement {
  const moved = columns.map((column) => movedMembers(base, column));
  const rows = layout.members.map((member, index) => {
    const places = columns.map((column, at) => {
      const text = placeText(column.members[index]);
      const differs = text !== placeText(base.members[index]) || moved[at]?.has(index);
      return element("td", "number", element("span", differs ? "differs" : "", text));
    });
    const name = link(
      member.location,
      `member ${member.path}`,
      "name",
      colour(element("span", "swatch"), index),
      member.path,
    );
    return element(
      "tr",
      member.atCursor ? "current" : "",
      element("td", "", name),
      element("td", "note", member.type),
      ...places,
    );
  });
  return table(["Member (offset + size)", "Type", ...columns.map(titleOf)], rows);
}

const redraw = start<LayoutAnswer>(({ names, layout }, file) => {
  const columns = layout?.columns.filter(isShown) ?? [];
  const base = columns[0];
  if (!layout || !base)
    return [note(`${file} has no buffer or struct to draw. Declare one, or go to a shader that has one.`)];
  return [
    element("header", "", picker(names, layout.name), element("span", "note", file)),
    ruleSwitches(layout),
    element("div", "columns", ...columns.map((column) => drawColumn(column, base, layout))),
    note(
      `Hatched bytes are padding.${columns.length > 1 ? ` ≠ marks what differs from ${titleOf(base)}.` : ""}`,
    ),
    memberTable(layout, columns, base),
  ];
});
