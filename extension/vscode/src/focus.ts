import * as vscode from "vscode";
import type { Server } from "./server";

/** The shader that the user was last in. It stays the same while a panel or another kind of file has the focus. */
export class Focus implements vscode.Disposable {
  editor: vscode.TextEditor | undefined;

  private readonly changes = new vscode.EventEmitter<"editor" | "cursor">();
  readonly onDidChange = this.changes.event;

  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = vscode.Disposable.from(
      this.changes,
      // The file may have turned out to be a shared header.
      server.onDidChange(() => {
        this.update();
      }),
      vscode.window.onDidChangeActiveTextEditor(() => {
        this.update();
      }),
      // A change of language closes and opens the document.
      vscode.workspace.onDidOpenTextDocument(() => {
        this.update();
      }),
      vscode.workspace.onDidCloseTextDocument(() => {
        this.update();
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === this.editor) this.changes.fire("cursor");
      }),
    );
    this.update();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private update(): void {
    const candidates = [vscode.window.activeTextEditor, this.editor, ...vscode.window.visibleTextEditors];
    const editor = candidates.find(
      (each) => each && this.server.serves(each.document) && !each.document.isClosed,
    );
    if (editor === this.editor) return;
    this.editor = editor;
    void vscode.commands.executeCommand("setContext", "shadelens.hasShader", editor !== undefined);
    this.changes.fire("editor");
  }
}
