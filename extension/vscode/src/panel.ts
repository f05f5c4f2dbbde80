import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import * as vscode from "vscode";
import { coalesced } from "./coalesce";
import type { Focus } from "./focus";
import type { FromPanel, Location, ToPanel } from "./protocol";
import { messageOf, type Server } from "./server";

export interface PanelKind<Content> {
  /** Of its script too. */
  name: string;
  title: string;
  followsCursor: boolean;
  /** `position` is missing while the user's pick or click in the panel is newer than the cursor. */
  load(document: vscode.TextDocument, position?: vscode.Position, picked?: string): Promise<Content>;
}

/** A webview about the shader that has the focus. Its page is fixed; a script draws what it is sent. */
export class Panel<Content> {
  private panel: vscode.WebviewPanel | undefined;
  private pinnedAt: vscode.Position | undefined;
  private picked: string | undefined;
  private readonly refresh = coalesced(async () => {
    if (!this.panel?.visible) return;
    const message = await this.message();
    await this.post(message);
  });

  constructor(
    private readonly kind: PanelKind<Content>,
    private readonly server: Server,
    private readonly focus: Focus,
    private readonly root: vscode.Uri,
  ) {}

  show(): void {
    if (this.panel) {
      this.panel.reveal();
      return;
    }
    const panel = vscode.window.createWebviewPanel(
      `shadelens.${this.kind.name}`,
      this.kind.title,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      {
        enableScripts: true,
        enableForms: false,
        localResourceRoots: ["out", "media"].map((name) => vscode.Uri.joinPath(this.root, name)),
      },
    );
    this.panel = panel;
    const subscriptions = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: FromPanel) => this.receive(message)),
      this.server.onDidChange((uri) => {
        if (uri === undefined || uri === this.focus.editor?.document.uri.toString()) this.refresh();
      }),
      this.focus.onDidChange((what) => {
        if (what === "editor" || this.kind.followsCursor) this.refresh();
      }),
    );
    panel.onDidDispose(() => {
      subscriptions.dispose();
      this.panel = undefined;
    });
    panel.webview.html = this.page(panel.webview);
  }

  private async post(message: ToPanel<Content>): Promise<void> {
    await this.panel?.webview.postMessage(message);
  }

  private async message(): Promise<ToPanel<Content>> {
    const editor = this.focus.editor;
    if (!editor) return { problem: "Open a shader to see it here." };
    const cursor = editor.selection.active;
    if (!this.pinnedAt?.isEqual(cursor)) this.pinnedAt = undefined;
    const picked = this.picked;
    this.picked = undefined;
    try {
      const content = await this.kind.load(editor.document, this.pinnedAt ? undefined : cursor, picked);
      return { file: basename(editor.document.fileName), content };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  }

  private async receive(message: FromPanel): Promise<void> {
    if (message.kind === "reveal") return this.reveal(message.location);
    if (message.kind === "pick") {
      this.picked = message.name;
      this.pinnedAt = this.focus.editor?.selection.active;
    }
    this.refresh();
  }

  private async reveal({ uri, range: { start } }: Location): Promise<void> {
    const place = new vscode.Position(start.line, start.character);
    // A click on a member of an inner struct must not swap the picture for that struct's.
    this.pinnedAt = place;
    await vscode.window.showTextDocument(vscode.Uri.parse(uri), {
      selection: new vscode.Range(place, place),
      viewColumn: this.focus.editor?.viewColumn ?? vscode.ViewColumn.One,
    });
  }

  private page(webview: vscode.Webview): string {
    const nonce = randomBytes(16).toString("hex");
    const address = (path: string): string =>
      webview.asWebviewUri(vscode.Uri.joinPath(this.root, path)).toString();
    return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
    <link rel="stylesheet" href="${address("media/panel.css")}">
    <title>${this.kind.title}</title>
  </head>
  <body><main></main><script nonce="${nonce}" src="${address(`out/${this.kind.name}.js`)}"></script></body>
</html>`;
  }
}
