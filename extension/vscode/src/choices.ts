import type * as vscode from "vscode";

export const choiceCommands = ["shadelens.selectVariant", "shadelens.selectTarget"];

type ByCommand = Partial<Record<string, string>>;

/** What the user has picked for each file, kept with the workspace so that it outlasts the window. */
export class Choices {
  constructor(private readonly state: vscode.Memento) {}

  /** As commands and their arguments. */
  of(uri: string): { command: string; choice: string }[] {
    const picked = this.all()[uri] ?? {};
    return choiceCommands.flatMap((command) => (picked[command] ? { command, choice: picked[command] } : []));
  }

  async remember(uri: string, command: string, choice: string): Promise<void> {
    // The name of an untitled document goes to the next one.
    if (!uri.startsWith("file:")) return;
    const all = this.all();
    await this.state.update("choices", { ...all, [uri]: { ...all[uri], [command]: choice } });
  }

  async forgetAll(): Promise<void> {
    await this.state.update("choices", undefined);
  }

  private all(): Partial<Record<string, ByCommand>> {
    return this.state.get("choices", {});
  }
}
