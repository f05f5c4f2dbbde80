import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import {
  type InitializeParams,
  LanguageClient,
  LSPErrorCodes,
  ResponseError,
  State,
} from "vscode-languageclient/node";
import { choiceCommands, type Choices } from "./choices";
import { HostFiles } from "./hosts";
import { bundledServerNeeds } from "./programs";
import type { Answers, Status } from "./protocol";
import { programPath, serverSettings } from "./settings";
import { SettingsFiles } from "./settingsFile";
import { hasShaderLanguage, Recognition, shaderSelector } from "./shaders";

const stopped =
  'The shadelens server has stopped. "shadelens: Show Log" says why, and "shadelens: Restart Server" starts it.';

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

class Client extends LanguageClient {
  readonly recognition = new Recognition(this);
  readonly settingsFiles = new SettingsFiles(this);

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { shadelensStatus: true };
  }

  /** Whatever is under way at a restart fails with the old server. That is for the log, not for a pop-up. */
  override error(message: string, data?: unknown, show: boolean | "force" = true): void {
    const isShown = show === "force" ? show : show && this.isRunning();
    // A refusal is a sentence for the user, which needs no method's name or error code around it.
    const isRefusal = data instanceof ResponseError && data.code === LSPErrorCodes.RequestFailed;
    super.error(message, data, !isRefusal && isShown);
    if (isRefusal && isShown) void showError(`shadelens: ${data.message}`);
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

  constructor(
    private readonly bundled: string,
    private readonly choices: Choices,
  ) {}

  /** Whether it is a shader, or a header that one shares with another language. */
  serves(document: vscode.TextDocument): boolean {
    return hasShaderLanguage(document) || (this.client?.recognition.isShared(document) ?? false);
  }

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

  /** `command` is one of `choiceCommands`. An empty choice goes back to the default. */
  async select(command: string, uri: string, choice: string): Promise<void> {
    await this.sendChoice(command, uri, choice);
    await this.choices.remember(uri, command, choice);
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
    if (!this.client?.isRunning()) throw new Error(this.failure ?? stopped);
    return this.client;
  }

  private async sendChoice(command: string, uri: string, choice: string): Promise<void> {
    const client = await this.running();
    await client.sendRequest("workspace/executeCommand", { command, arguments: [uri, choice] });
  }

  private async restoreChoices(uri: string): Promise<void> {
    for (const { command, choice } of this.choices.of(uri)) {
      // It stays remembered: the variant may be missing only on this branch.
      await this.sendChoice(command, uri, choice).catch((error: unknown) => {
        this.log.info(`'${choice}' was picked earlier, but is not shown: ${messageOf(error)}`);
      });
    }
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
        ? "Correct the setting shadelens.server.path, or clear it to use the bundled server."
        : `It needs ${bundledServerNeeds}; elsewhere, build it and set shadelens.server.path.`;
      this.failure = `shadelens cannot start ${command}: ${isMissing ? "there is no such file" : messageOf(error).trim()}. ${advice}`;
      this.changes.fire(undefined);
      void this.report(this.failure);
    }
  }

  private clientFor(command: string): Client {
    const client: Client = new Client(
      "shadelens",
      { command, args: ["lsp"] },
      {
        documentSelector: shaderSelector,
        outputChannel: this.log,
        initializationOptions: serverSettings,
        middleware: {
          handleDiagnostics: (uri, diagnostics, next) => {
            client.settingsFiles.handleDiagnostics(uri, diagnostics, next);
          },
          didOpen: async (document, next) => {
            await next(document);
            void this.restoreChoices(document.uri.toString());
          },
          // Code actions make choices too.
          executeCommand: (name, args, next): unknown =>
            choiceCommands.includes(name)
              ? this.select(name, String(args[0]), String(args[1]))
              : next(name, args),
          workspace: {
            configuration: ({ items }) => {
              const all = new Map(Object.entries(serverSettings()));
              return items.map(({ section }) => all.get(section ?? "") ?? null);
            },
          },
        },
      },
    );
    client.registerFeatures([client.settingsFiles, client.recognition, new HostFiles(client)]);
    client.onNotification("shadelens/status", (status: Status) => {
      // Without a context, a shared header may have lost the last shader that included it.
      const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === status.uri);
      if (document && !status.context && client.recognition.isShared(document))
        void client.recognition.check(document);
      this.statuses.set(status.uri, status);
      this.changes.fire(status.uri);
    });
    client.onDidChangeState(({ newState }) => {
      if (this.client !== client) return;
      this.failure = newState === State.Stopped ? stopped : undefined;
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
