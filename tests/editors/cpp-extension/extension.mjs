// It starts first, since VS Code prefers the provider that came last.
import * as vscode from "vscode";

export function activate() {
  vscode.languages.registerHoverProvider("cpp", { provideHover: () => new vscode.Hover("C++ says hello") });
  vscode.languages.registerRenameProvider("cpp", {
    prepareRename: (document, position) => ({
      range: document.getWordRangeAtPosition(position),
      placeholder: "renamed_by_cpp",
    }),
    provideRenameEdits: () => undefined,
  });
  vscode.languages.registerDocumentFormattingEditProvider("cpp", {
    provideDocumentFormattingEdits: () => [
      vscode.TextEdit.insert(new vscode.Position(0, 2), " Formatted by C++."),
    ],
  });
}
