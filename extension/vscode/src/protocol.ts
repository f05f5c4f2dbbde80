// What the server adds to LSP, and what the panels are sent. docs/editors.md describes the former.

export interface Position {
  line: number;
  character: number;
}
export interface Location {
  uri: string;
  range: { start: Position; end: Position };
}

export interface Status {
  uri: string;
  targets: string[];
  variant?: string;
  context?: string;
  inactive: { startLine: number; endLine: number }[];
}

export interface Recognized {
  language: string;
  /** By a shader; else it is one itself. */
  isIncluded: boolean;
}

export interface Cell {
  kind: "member" | "padding" | "elements" | "unknown";
  offset: number;
  size: number;
  /** Of the value that it is a part of. */
  start: number;
  label: string;
  member?: number;
}

export interface Member {
  path: string;
  type: string;
  location: Location | null;
  atCursor: boolean;
}
export interface Place {
  offset: number | null;
  size: number | null;
}

export interface Column {
  rules: string[];
  users: string[];
  size: string;
  members: Place[];
  rows: { offset: number; cells: Cell[] }[];
  notes: string[];
}

export interface Layout {
  name: string;
  members: Member[];
  columns: Column[];
}
export interface LayoutAnswer {
  names: string[];
  layout: Layout | null;
}

export interface Slot {
  slot: string;
  name: string;
  kind: string;
  type: string;
  state: "used" | "unused" | "overlapping" | "uncovered" | "unknown";
  overlaps: string[];
  note: string;
  location: Location | null;
}

export interface RootSignature {
  cost: number;
  limit: number;
  /** A static sampler has no index. */
  parameters: {
    index: number | null;
    text: string;
    visibility: string;
    cost: number;
    location: Location | null;
  }[];
}

export interface EntryBindings {
  target: string;
  /** Empty in a file with no entry point. */
  name: string;
  stage: string | null;
  compiled: boolean;
  incomplete: string | null;
  rootSignature: RootSignature | null;
  groups: { title: string; slots: Slot[] }[];
}

export interface Listing {
  entryPoint: string;
  compiler: string;
  text: string;
  origins: { line: number; uri: string; sourceLine: number }[];
}

export interface Answers {
  layout: LayoutAnswer;
  bindings: EntryBindings[];
  variants: string[];
  ir: Listing;
  export: { text: string };
  twin: Location[];
}

export type ToPanel<Content> = { file: string; content: Content } | { problem: string };
export type FromPanel =
  { kind: "ready" } | { kind: "reveal"; location: Location } | { kind: "pick"; name: string };
