import { basename } from "node:path";
import * as vscode from "vscode";
import type { FeatureState, LanguageClient, StaticFeature } from "vscode-languageclient/node";
import { sendText } from "./registration";

type Publish = (uri: vscode.Uri, diagnostics: vscode.Diagnostic[]) => void;

/**
 * shadelens.json belongs to VS Code's JSON extension, which checks its syntax and its values while it is open. The
 * server gets its text, and marks only what that extension has not.
 */
export class SettingsFiles implements StaticFeature {
  private readonly published = new Map<
    string,
    { all: vscode.Diagnostic[]; shown?: vscode.Diagnostic[]; publish: Publish }
  >();
  private subscription: vscode.Disposable | undefined;

  constructor(private readonly client: LanguageClient) {}

  handleDiagnostics(uri: vscode.Uri, all: vscode.Diagnostic[], publish: Publish): void {
    if (basename(uri.path) !== "shadelens.json") {
      publish(uri, all);
      return;
    }
    this.published.set(uri.toString(), { all, publish });
    this.showUnmarked(uri);
  }

  initialize(): void {
    sendText(this.client, { scheme: "file", pattern: "**/shadelens.json" });
    this.subscription = vscode.languages.onDidChangeDiagnostics(({ uris }) => {
      for (const uri of uris) this.showUnmarked(uri);
    });
  }

  clear(): void {
    this.subscription?.dispose();
    this.published.clear();
  }

  fillClientCapabilities(): void {}

  getState(): FeatureState {
    return { kind: "static" };
  }

  private showUnmarked(uri: vscode.Uri): void {
    const file = this.published.get(uri.toString());
    if (!file) return;
    const marked = vscode.languages
      .getDiagnostics(uri)
      .filter(
        ({ source, severity }) => source !== "shadelens" && severity <= vscode.DiagnosticSeverity.Warning,
      );
    const unmarked = file.all.filter((ours) => !marked.some(({ range }) => range.intersection(ours.range)));
    // Publishing is itself a change of diagnostics.
    if (JSON.stringify(unmarked) === JSON.stringify(file.shown)) return;
    file.shown = unmarked;
    file.publish(uri, unmarked);
  }
}
