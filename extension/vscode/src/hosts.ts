// The host program's files stay their own extensions'. No provider is registered for them: the server is only told
// their text, and answers with diagnostics.
import * as vscode from "vscode";
import type { FeatureState, LanguageClient, StaticFeature } from "vscode-languageclient/node";

const hostSelector = ["c", "cpp", "rust", "csharp"].map((language) => ({ language, scheme: "file" }));

export function hasHostLanguage(document: vscode.TextDocument): boolean {
  return vscode.languages.match(hostSelector, document) > 0;
}

export class HostFiles implements StaticFeature {
  private readonly open = new Set<string>();
  private subscriptions: vscode.Disposable | undefined;

  constructor(private readonly client: LanguageClient) {}

  initialize(): void {
    this.subscriptions = vscode.Disposable.from(
      // A change of language closes and opens the document, as when `a.cs` turns out to be a shader.
      vscode.workspace.onDidOpenTextDocument(this.didOpen.bind(this)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        if (this.open.delete(uri.toString()))
          this.send("didCloseHost", { textDocument: { uri: uri.toString() } });
      }),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.didChange(document, contentChanges);
      }),
      // The server follows the files that were used last.
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (editor) this.didChange(editor.document, []);
      }),
    );
    for (const document of vscode.workspace.textDocuments) this.didOpen(document);
    if (vscode.window.activeTextEditor) this.didChange(vscode.window.activeTextEditor.document, []);
  }

  clear(): void {
    this.subscriptions?.dispose();
    this.open.clear();
  }

  fillClientCapabilities(): void {}

  getState(): FeatureState {
    return { kind: "static" };
  }

  private didOpen(document: vscode.TextDocument): void {
    if (!hasHostLanguage(document)) return;
    const uri = document.uri.toString();
    this.open.add(uri);
    this.send("didOpenHost", { textDocument: { uri, text: document.getText() } });
  }

  private didChange(
    document: vscode.TextDocument,
    changes: readonly vscode.TextDocumentContentChangeEvent[],
  ): void {
    const uri = document.uri.toString();
    if (!this.open.has(uri)) return;
    const contentChanges = changes.map(({ range, text }) => ({
      range: this.client.code2ProtocolConverter.asRange(range),
      text,
    }));
    this.send("didChangeHost", { textDocument: { uri }, contentChanges });
  }

  private send(name: string, params: object): void {
    this.client.sendNotification(`shadelens/${name}`, params).catch((error: unknown) => {
      this.client.error(`Cannot send shadelens/${name}`, error, false);
    });
  }
}
