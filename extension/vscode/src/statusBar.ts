import { basename } from "node:path";
import * as vscode from "vscode";
import type { Server } from "./server";

const targets = ["vulkan", "opengl", "d3d12", "metal", "webgpu"];
type Choosable = "Target" | "Variant";

interface Choice extends vscode.QuickPickItem {
  what: Choosable;
  value: string;
}

/** VS Code draws `$(name)` as an icon. */
function plain(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

export function statusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 101);
  item.name = "shadelens";

  function update(): void {
    const document = vscode.window.activeTextEditor?.document;
    const status = document && server.statusOf(document);
    item.backgroundColor = server.failure ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    if (server.failure && document && server.serves(document)) {
      item.text = "$(error) shadelens";
      item.tooltip = `${server.failure} Click to try again.`;
      item.command = "shadelens.restart";
    } else if (status && status.targets.length > 0) {
      item.text = `$(chip) ${status.targets.join(", ")}${status.variant ? ` · ${plain(status.variant)}` : ""}`;
      const context = status.context ? `Read as part of ${basename(status.context)}. ` : "";
      item.tooltip = `shadelens: ${context}Click to switch the target or the variant.`;
      item.command = "shadelens.switch";
    } else {
      item.hide();
      return;
    }
    item.show();
  }

  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
  );
}

function choices(what: Choosable, values: string[], current: (string | undefined)[]): Choice[] {
  if (values.length === 0) return [];
  return [
    { label: what.toLowerCase(), kind: vscode.QuickPickItemKind.Separator, what, value: "" },
    ...values.map((value) => ({
      label: plain(value),
      description: current.includes(value) ? "shown now" : "",
      what,
      value,
    })),
    { label: `Default ${what.toLowerCase()}`, what, value: "" },
  ];
}

export async function switchChoice(
  server: Server,
  document: vscode.TextDocument,
  kinds: Choosable[],
): Promise<void> {
  const variants = await server.ask("variants", document);
  const status = server.statusOf(document);
  const items = kinds.flatMap((what) =>
    what === "Target"
      ? choices(what, targets, status?.targets ?? [])
      : choices(what, variants, [status?.variant]),
  );
  if (items.length === 0)
    throw new Error('This shader has no variants. Name some under "variants" or "matrix" in shadelens.json.');
  const picked = await vscode.window.showQuickPick(items, {
    placeHolder: `Show ${basename(document.fileName)} for…`,
  });
  if (picked) await server.select(`shadelens.select${picked.what}`, document.uri.toString(), picked.value);
}
