import type { EntryBindings, RootSignature, Slot } from "../protocol";
import { element, link, note, start, table } from "./page";

const states = {
  used: "● used",
  unused: "○ unused",
  overlapping: "▲ overlaps",
  uncovered: "▲ not in the root signature",
  unknown: "? use unknown",
};

function slotRow(slot: Slot, key: string): HTMLElement {
  const type = element("td", "note", slot.type, slot.note && note(slot.note));
  type.title = slot.kind;
  return element(
    "tr",
    slot.state,
    element("td", "slot", slot.slot),
    element("td", "", link(slot.location, `${key} ${slot.name}`, "name", slot.name)),
    type,
    element("td", "state", `${states[slot.state]} ${slot.overlaps.join(", ")}`.trim()),
  );
}

function rootSignature({ cost, limit, parameters }: RootSignature, key: string): HTMLElement[] {
  const rows = parameters.map((each, at) =>
    element(
      "tr",
      "parameter",
      element("td", "slot", String(each.index ?? "static")),
      element("td", "", link(each.location, `${key} parameter ${at}`, "name", each.text)),
      element("td", "note", each.visibility),
      element("td", "number", String(each.cost)),
    ),
  );
  return [
    element("h3", cost > limit ? "over" : "", `Root signature: ${cost} of ${limit} DWORDs`),
    table(["Index", "Parameter", "Visibility", "DWORDs"], rows),
  ];
}

function drawEntry(entry: EntryBindings): HTMLElement {
  const key = `${entry.target} ${entry.name}`;
  const rows = entry.groups.flatMap((group) => {
    const title = element("th", "group", group.title);
    title.colSpan = 4;
    return [element("tr", "", title), ...group.slots.map((slot) => slotRow(slot, key))];
  });
  const where = entry.stage ? `${entry.stage} on ${entry.target}` : `on ${entry.target}`;
  return element(
    "section",
    "entry",
    element("h2", "", entry.name || "No entry point", " ", element("span", "note", where)),
    entry.incomplete !== null && note(`Resources may be missing: ${entry.incomplete}`),
    entry.name !== "" &&
      !entry.compiled &&
      note("It is not compiled, so only its names tell what it may use. Problems says what is in the way."),
    rows.length > 0 ? table(["Slot", "Resource", "Type", "Use"], rows) : note("It has no resources."),
    ...(entry.rootSignature ? rootSignature(entry.rootSignature, key) : []),
  );
}

start<EntryBindings[]>((entries, file) =>
  entries.length > 0
    ? [element("header", "note", file), ...entries.map(drawEntry)]
    : [note(`${file} cannot be read as a shader. Problems says why.`)],
);
