import { basename } from "node:path";
import * as vscode from "vscode";
import { coalesced } from "./coalesce";
import type { Listing } from "./protocol";
import { messageOf, type Server } from "./server";

const scheme = "shadelens-ir";
const forms = [
  { label: "SPIR-V", form: "spirv", extension: "spvasm" },
  { label: "HLSL", form: "hlsl", extension: "hlsl" },
  { label: "Metal", form: "metal", extension: "metal" },
  { label: "WGSL", form: "wgsl", extension: "wgsl" },
];

interface View {
  source: vscode.TextDocument;
  /** Its origins are empty from an edit until the code for the new text has come. */
  listing: Listing;
  /** Why the code is that of an older text. */
  failure?: string;
  refresh: () => void;
}

async function pickOne<Item extends vscode.QuickPickItem>(
  items: Item[],
  placeHolder: string,
): Promise<Item | undefined> {
  return items.length > 1 ? vscode.window.showQuickPick(items, { placeHolder }) : items[0];
}

/** The server spells the URI of a file that is not open in its own way. */
function isSame(servers: string, ours: string): boolean {
  return servers === ours || vscode.Uri.parse(servers).toString() === ours;
}

function editorsOf(uri: string): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => isSame(uri, editor.document.uri.toString()));
}

/** Generated code beside its source. The cursor in either marks the lines that go with it in the other. */
export class IrViews implements vscode.Disposable {
  private readonly views = new Map<string, View>(); // by the URI of the listing
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private readonly linked = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.wordHighlightStrongBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.wordHighlightStrongForeground"),
  });
  private readonly faded = vscode.window.createTextEditorDecorationType({ opacity: "0.5" });
  private readonly warning = vscode.window.createStatusBarItem("ir", vscode.StatusBarAlignment.Left);
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.warning.name = "shadelens: IR";
    this.warning.text = "$(warning) The IR is out of date";
    this.warning.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");
    this.warning.command = "workbench.actions.view.problems";
    this.subscriptions = vscode.Disposable.from(
      this.changes,
      this.linked,
      this.faded,
      this.warning,
      vscode.workspace.registerTextDocumentContentProvider(scheme, {
        onDidChange: this.changes.event,
        provideTextDocumentContent: (uri) => this.views.get(uri.toString())?.listing.text ?? "",
      }),
      vscode.workspace.onDidCloseTextDocument((document) => this.views.delete(document.uri.toString())),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.onEdit(document);
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (this.views.size > 0 && textEditor === vscode.window.activeTextEditor) this.link(textEditor);
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => {
        this.refreshVisible();
        this.redraw();
      }),
      server.onDidChange((uri) => {
        this.refreshVisible(uri);
      }),
    );
  }

  async show(editor: vscode.TextEditor): Promise<void> {
    const source = editor.document;
    const names = new Set((await this.server.ask("bindings", source)).map(({ name }) => name));
    const entry = await pickOne(
      [...names].map((label) => ({ label })),
      "Entry point",
    );
    if (!entry && names.size > 0) return;
    const form = await pickOne(source.languageId === "slang" ? forms : forms.slice(0, 1), "Generate");
    if (!form) return;

    const params = { entryPoint: entry?.label ?? "", form: form.form };
    const listing = await this.server.ask("ir", source, params);
    const path = `/${basename(source.fileName)}.${listing.entryPoint}.${form.extension}`;
    const uri = vscode.Uri.from({ scheme, path, query: source.uri.toString() });
    const view: View = {
      source,
      listing,
      refresh: coalesced(async () => {
        try {
          view.listing = await this.server.ask("ir", source, params);
          view.failure = undefined;
          this.changes.fire(uri);
        } catch (error) {
          // Half-typed text keeps the last code, whose lines no longer match.
          view.listing.origins = [];
          view.failure = messageOf(error);
        }
        this.redraw();
      }),
    };
    this.views.set(uri.toString(), view);
    this.changes.fire(uri);
    const code = listing.origins[0]?.line ?? 0; // it comes after pages of declarations
    await vscode.window.showTextDocument(uri, {
      selection: new vscode.Range(code, 0, code, 0),
      viewColumn: vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
    this.link(editor);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private refreshVisible(source?: string): void {
    for (const { document } of vscode.window.visibleTextEditors) {
      const view = this.views.get(document.uri.toString());
      if (view && (source === undefined || source === view.source.uri.toString())) view.refresh();
    }
  }

  /** Of a listing too, whose text changes some time after its code has come. */
  private onEdit(document: vscode.TextDocument): void {
    const uri = document.uri.toString();
    const madeFromIt = [...this.views.values()].filter(
      ({ source, listing }) => source === document || listing.origins.some((each) => isSame(each.uri, uri)),
    );
    for (const { listing } of madeFromIt) listing.origins = [];
    if (madeFromIt.length > 0 || this.views.has(uri)) this.redraw();
  }

  private redraw(): void {
    this.warning.hide();
    for (const editor of vscode.window.visibleTextEditors) {
      const view = this.views.get(editor.document.uri.toString());
      if (!view) continue;
      const all = new vscode.Range(0, 0, editor.document.lineCount, 0);
      editor.setDecorations(this.faded, view.failure === undefined ? [] : [all]);
      if (view.failure === undefined) continue;
      this.warning.tooltip = `It follows ${basename(view.source.fileName)} again once that compiles. For now, ${view.failure}`;
      this.warning.show();
    }
    this.link(vscode.window.activeTextEditor);
  }

  private link(from: vscode.TextEditor | undefined): void {
    for (const editor of vscode.window.visibleTextEditors) editor.setDecorations(this.linked, []);
    const isShown = ({ document }: vscode.TextEditor): boolean => this.views.has(document.uri.toString());
    if (!from || !vscode.window.visibleTextEditors.some(isShown)) return;
    const uri = from.document.uri.toString();
    const cursor = from.selection.active.line;
    const origin = this.views.get(uri)?.listing.origins.find(({ line }) => line === cursor);
    if (origin) this.mark(origin.uri, [origin.sourceLine]);
    for (const [listingUri, { listing }] of this.views) {
      const made = listing.origins.filter((each) => each.sourceLine === cursor && isSame(each.uri, uri));
      this.mark(
        listingUri,
        made.map(({ line }) => line),
      );
    }
  }

  private mark(uri: string, lines: number[]): void {
    const ranges = lines.map((line) => new vscode.Range(line, 0, line, 0));
    for (const editor of editorsOf(uri)) {
      editor.setDecorations(this.linked, ranges);
      if (ranges[0]) editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }
}
