import * as vscode from "vscode";
import { Choices } from "./choices";
import { Focus } from "./focus";
import { hasHostLanguage } from "./hosts";
import { dimInactiveBranches } from "./inactive";
import { IrViews } from "./ir";
import { Panel, type PanelKind } from "./panel";
import { bundledServer } from "./programs";
import type { EntryBindings, LayoutAnswer } from "./protocol";
import { messageOf, Server, showError } from "./server";
import { statusBar, switchChoice } from "./statusBar";

let running: Server | undefined;

function layoutPanel(server: Server): PanelKind<LayoutAnswer> {
  let shown: string | undefined; // it stays while the cursor is on no struct
  return {
    name: "layout",
    title: "Memory Layout",
    followsCursor: true,
    async load(document, cursor, picked) {
      const position = cursor && { line: cursor.line, character: cursor.character };
      const answer = await server.ask("layout", document, { position, name: picked ?? shown });
      shown = answer.layout?.name;
      return answer;
    },
  };
}

function bindingsPanel(server: Server): PanelKind<EntryBindings[]> {
  return {
    name: "bindings",
    title: "Bindings",
    followsCursor: false,
    load: (document) => server.ask("bindings", document),
  };
}

async function exportStructs(
  server: Server,
  source: vscode.TextDocument,
  lang: "cpp" | "rust" | "csharp",
): Promise<void> {
  const { text } = await server.ask("export", source, { lang });
  const document = await vscode.workspace.openTextDocument({ language: lang, content: text });
  await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
}

async function goToTwin(server: Server): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !(server.serves(editor.document) || hasHostLanguage(editor.document)))
    throw new Error("Open a shader, or a C++, Rust or C# file, first.");
  const cursor = editor.selection.active;
  const twins = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Looking for the twin" },
    () => server.ask("twin", editor.document, { position: { line: cursor.line, character: cursor.character } }),
  );
  // The host may take seconds to read, and the user may have gone on to other work.
  if (vscode.window.activeTextEditor !== editor) return;
  const locations = twins.map(
    ({ uri, range: { start, end } }) =>
      new vscode.Location(
        vscode.Uri.parse(uri),
        new vscode.Range(start.line, start.character, end.line, end.character),
      ),
  );
  await vscode.commands.executeCommand(
    "editor.action.goToLocations",
    editor.document.uri,
    cursor,
    locations,
    "peek",
    "No twin is known here",
  );
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const choices = new Choices(context.workspaceState);
  const server = (running = new Server(bundledServer(context.extensionPath), choices));
  const focus = new Focus(server);
  const ir = new IrViews(server);
  const layout = new Panel(layoutPanel(server), server, focus, context.extensionUri);
  const bindings = new Panel(bindingsPanel(server), server, focus, context.extensionUri);

  function shader(): vscode.TextEditor {
    if (!focus.editor) throw new Error("Open a shader first.");
    return focus.editor;
  }
  const commands: Record<string, () => Promise<void> | void> = {
    showLayout: layout.show.bind(layout),
    showBindings: bindings.show.bind(bindings),
    showIr: () => ir.show(shader()),
    switch: () => switchChoice(server, shader().document, ["Target", "Variant"]),
    switchTarget: () => switchChoice(server, shader().document, ["Target"]),
    switchVariant: () => switchChoice(server, shader().document, ["Variant"]),
    exportCpp: () => exportStructs(server, shader().document, "cpp"),
    exportRust: () => exportStructs(server, shader().document, "rust"),
    exportCsharp: () => exportStructs(server, shader().document, "csharp"),
    goToTwin: () => goToTwin(server),
    restart: async () => {
      await choices.forgetAll();
      await server.restart();
    },
    showLog: () => {
      server.log.show();
    },
  };
  for (const [name, run] of Object.entries(commands)) {
    context.subscriptions.push(
      vscode.commands.registerCommand(`shadelens.${name}`, async () => {
        try {
          await run();
        } catch (error) {
          void showError(messageOf(error));
        }
      }),
    );
  }
  context.subscriptions.push(server, focus, ir, statusBar(server), dimInactiveBranches(server));
  // A project with no shaders never activates the extension, so its C++ gets no entry in the menu.
  void vscode.commands.executeCommand("setContext", "shadelens.isActive", true);
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
