import * as vscode from "vscode";
import type { Server } from "./server";
import { hasShaderLanguage } from "./shaders";

/** A shared header is left alone: what a shader skips in it is what C++ reads. */
export function dimInactiveBranches(server: Server): vscode.Disposable {
  const dimmed = vscode.window.createTextEditorDecorationType({ opacity: "0.5", isWholeLine: true });

  function update(uri?: string): void {
    for (const editor of vscode.window.visibleTextEditors) {
      if (uri !== undefined && editor.document.uri.toString() !== uri) continue;
      const spans = (hasShaderLanguage(editor.document) && server.statusOf(editor.document)?.inactive) || [];
      editor.setDecorations(
        dimmed,
        spans.map((span) => new vscode.Range(span.startLine, 0, span.endLine, Number.MAX_SAFE_INTEGER)),
      );
    }
  }

  return vscode.Disposable.from(
    dimmed,
    server.onDidChange(update),
    vscode.window.onDidChangeVisibleTextEditors(() => {
      update();
    }),
  );
}
