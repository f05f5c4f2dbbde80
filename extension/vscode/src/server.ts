import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { type InitializeParams, LanguageClient, State } from "vscode-languageclient/node";
import type { Answers, Status } from "./protocol";
import { programPath, serverSettings } from "./settings";

const shaders = ["glsl", "hlsl", "slang", "spvasm"].flatMap((language) =>
  ["file", "untitled"].map((scheme) => ({ language, scheme })),
);

export function isShader(document: vscode.TextDocument): boolean {
  return vscode.languages.match(shaders, document) > 0;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

class Client extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { shadelensStatus: true };
  }

  /** Whatever is under way at a restart fails with the old server. That is for the log, not for a pop-up. */
  override error(message: string, data?: unknown, show: boolean | "force" = true): void {
    super.error(message, data, show === "force" ? show : show && this.isRunning());
  }
}

/** The server's process, and the last that it said about each open shader. */
export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel("shadelens", { log: true });
  /** Why it is not running, if it should be. */
  failure: string | undefined;

  private client: Client | undefined;
  private restarted = Promise.resolve();
  private readonly statuses = new Map<string, Status>();
  private readonly changes = new vscode.EventEmitter<string | undefined>();
  /** With the URI of a shader that was read anew, or without one when the server starts or stops. */
  readonly onDidChange = this.changes.event;

  private readonly subscriptions = vscode.Disposable.from(
    this.log,
    this.changes,
    vscode.workspace.onDidCloseTextDocument((document) => this.statuses.delete(document.uri.toString())),
    vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => this.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      // What a server offers is fixed when it starts.
      if (["server.path", "navigation"].some((key) => change.affectsConfiguration(`shadelens.${key}`))) {
        await this.restart();
      } else if (
        this.client?.isRunning() &&
        ["shadelens", "slang"].some((key) => change.affectsConfiguration(key))
      ) {
        await this.client.sendNotification("workspace/didChangeConfiguration", { settings: serverSettings() });
      }
    }),
  );

  constructor(private readonly bundled: string) {}

  statusOf(document: vscode.TextDocument): Status | undefined {
    return this.statuses.get(document.uri.toString());
  }

  async ask<Name extends keyof Answers>(
    name: Name,
    document: vscode.TextDocument,
    params: object = {},
  ): Promise<Answers[Name]> {
    const client = await this.running();
    return client.sendRequest(`shadelens/${name}`, {
      textDocument: { uri: document.uri.toString() },
      ...params,
    });
  }

  /** An empty choice goes back to the default. */
  async select(what: "Target" | "Variant", document: vscode.TextDocument, choice: string): Promise<void> {
    const client = await this.running();
    await client.sendRequest("workspace/executeCommand", {
      command: `shadelens.select${what}`,
      arguments: [document.uri.toString(), choice],
    });
  }

  restart(): Promise<void> {
    this.restarted = this.restarted.then(async () => {
      await this.stop();
      await this.start();
    });
    return this.restarted;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    this.statuses.clear();
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(`The server did not stop cleanly: ${messageOf(error)}`);
    });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async running(): Promise<Client> {
    await this.restarted;
    if (!this.client?.isRunning()) throw new Error(this.failure ?? "The shadelens server is not running.");
    return this.client;
  }

  private async start(): Promise<void> {
    const chosen = programPath("server.path");
    const command = chosen ?? this.bundled;
    try {
      // A missing library or a wrong path would otherwise show only as a closed connection.
      const { stdout } = await promisify(execFile)(command, ["--version"], { timeout: 30_000 });
      if (!stdout.startsWith("shadelens ")) throw new Error("it is not shadelens");
      this.log.info(`${command}: ${stdout.trim()}`);
      this.client = this.clientFor(command);
      await this.client.start();
    } catch (error) {
      const isMissing = error instanceof Error && "code" in error && error.code === "ENOENT";
      const advice = chosen
        ? "Check the setting shadelens.server.path."
        : "It needs Linux on x86-64 with glibc 2.34 or newer.";
      this.failure = `shadelens cannot start ${command}: ${isMissing ? "there is no such file" : messageOf(error).trim()}. ${advice}`;
      this.changes.fire(undefined);
      void this.report(this.failure);
    }
  }

  private clientFor(command: string): Client {
    const client = new Client(
      "shadelens",
      { command, args: ["lsp"] },
      {
        documentSelector: [...shaders, { scheme: "file", pattern: "**/shadelens.json" }],
        outputChannel: this.log,
        initializationOptions: serverSettings,
        middleware: {
          workspace: {
            configuration: ({ items }) => {
              const all = new Map(Object.entries(serverSettings()));
              return items.map(({ section }) => all.get(section ?? "") ?? null);
            },
          },
        },
      },
    );
    client.onNotification("shadelens/status", (status: Status) => {
      this.statuses.set(status.uri, status);
      this.changes.fire(status.uri);
    });
    client.onDidChangeState(({ newState }) => {
      if (this.client !== client) return;
      this.failure = newState === State.Stopped ? "The shadelens server has stopped." : undefined;
      this.changes.fire(undefined);
    });
    return client;
  }

  private async report(message: string): Promise<void> {
    this.log.error(message);
    const choice = await showError(message, "Open Settings", "Show Log");
    if (choice === "Show Log") this.log.show();
    if (choice === "Open Settings")
      await vscode.commands.executeCommand("workbench.action.openSettings", "shadelens.server.path");
  }
}

/** A notification makes a link of `[text](command:...)`, which a shader's text must not become. */
export function showError(message: string, ...buttons: string[]): Thenable<string | undefined> {
  return vscode.window.showErrorMessage(message.replaceAll("](", "] ("), ...buttons);
}
