// Real VS Code, as code-server in Chromium, with the packaged extension installed.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

const { chromium } = createRequire(new URL("../../extension/vscode/", import.meta.url))("playwright-core");

const quietSettings = {
  "workbench.startupEditor": "none",
  // A window that is still starting, or a panel that is opening, takes the focus at any moment.
  "workbench.quickOpen.closeOnFocusLost": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
};

export function findChromium() {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  return paths.find((path) => {
    try {
      accessSync(path, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

export class Workbench {
  scratch = mkdtempSync(join(tmpdir(), "shadelens-vscode-"));
  /** A copy of the folder that it was started with. */
  project = join(this.scratch, "project");

  /** `workspace` names a .code-workspace file in the folder, to open in its place. */
  async start({ vsix, folder, workspace, file, settings = {}, isTrusted = true, prepare, screen = {} }) {
    cpSync(folder, this.project, { recursive: true });
    prepare?.(this);
    this.configure(settings);
    const env = {
      PATH: [join(this.scratch, "bin"), process.env.PATH].join(delimiter),
      HOME: this.scratch,
      EXTENSIONS_GALLERY: "{}",
      VSCODE_CLI: "1", // else extensions get the PATH of a login shell
    };
    const folders = [
      "--user-data-dir",
      join(this.scratch, "data"),
      "--extensions-dir",
      join(this.scratch, "extensions"),
    ];
    // code-server's launcher splits its arguments at spaces, which the checkout's path may have.
    cpSync(vsix, join(this.scratch, "shadelens.vsix"));
    execFileSync("code-server", [...folders, "--install-extension", "shadelens.vsix"], {
      env,
      cwd: this.scratch,
    });

    const flags =
      "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy".split(
        " ",
      );
    if (isTrusted) flags.push("--disable-workspace-trust");
    this.server = spawn("code-server", [...folders, ...flags], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const host = await new Promise((resolve, reject) => {
      this.server.on("exit", () => reject(new Error("code-server ended before it listened")));
      createInterface(this.server.stdout).on("line", (line) => {
        const found = /HTTP server listening on http:\/\/([^/]+)/.exec(line);
        if (found) resolve(found[1]);
      });
    });

    this.browser = await chromium.launch({
      executablePath: findChromium(),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1500, height: 900 }, ...screen });
    this.page.setDefaultTimeout(90_000);
    // Without the host in this URI, diagnostics never show.
    const payload = JSON.stringify([["openFile", `vscode-remote://${host}${join(this.project, file)}`]]);
    const opened = workspace ? { workspace: join(this.project, workspace) } : { folder: this.project };
    await this.page.goto(`http://${host}/?${new URLSearchParams({ ...opened, payload })}`);
    await this.page.locator(".view-line").first().waitFor();
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode === null) {
      process.kill(-this.server.pid);
      await once(this.server, "exit");
    }
    rmSync(this.scratch, { recursive: true, maxRetries: 10 });
  }

  #writeSettings(scope, settings) {
    const folder = join(this.scratch, "data", scope);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "settings.json"), JSON.stringify(settings));
  }

  /** Replaces the settings that may name a program. */
  configureMachine(settings) {
    this.#writeSettings("Machine", settings);
  }

  /** Replaces the user's settings. */
  configure(settings) {
    this.#writeSettings("User", { ...quietSettings, ...settings });
  }

  /** Does `action` until `locator` shows. VS Code drops what it is told while it is busy or a provider is starting. */
  async repeatUntil(locator, action) {
    for (let triesLeft = 20; ; triesLeft--) {
      await action();
      try {
        return await locator.waitFor({ timeout: 5000 });
      } catch (error) {
        if (triesLeft === 0) throw error;
      }
    }
  }

  row(label) {
    return this.page.locator(".quick-input-list .monaco-list-row:visible", { hasText: label }).first();
  }

  /** Takes the row that has `label` in the quick pick that is opening. */
  async pick(label) {
    await this.repeatUntil(this.row(label), () => this.page.locator(".quick-input-widget input").fill(label));
    await this.row(label).click();
  }

  /** The palette looks for rows only when its text changes, and F1 leaves the text of an open one as it is. */
  async fromPalette(typed, label) {
    const input = this.page.locator(".quick-input-widget input");
    await this.repeatUntil(input, () => this.page.keyboard.press("F1"));
    await this.repeatUntil(this.row(label), async () => {
      await input.fill(">");
      await input.fill(typed);
    });
    await this.row(label).click();
  }

  async command(title) {
    await this.fromPalette(`>${title}`, title);
  }

  async open(file) {
    await this.fromPalette(file, file);
    await this.page.locator(".tab.active", { hasText: file }).waitFor();
  }

  /** If it is the active one of its group. */
  tab(file, group = 0) {
    return this.group(group).locator(".tab.active", { hasText: file });
  }

  group(index) {
    return this.page.locator(".editor-group-container").nth(index);
  }

  line(text, group = 0) {
    return this.group(group).locator(".view-line", { hasText: text }).first();
  }

  /** Where `word` is drawn in the line that has `text`. */
  async placeOf(text, word, group = 0) {
    return this.line(text, group).evaluate((line, word) => {
      const walker = line.ownerDocument.createTreeWalker(line, 4);
      while (walker.nextNode() && !walker.currentNode.data.includes(word));
      const range = line.ownerDocument.createRange();
      const start = walker.currentNode.data.indexOf(word);
      range.setStart(walker.currentNode, start);
      range.setEnd(walker.currentNode, start + word.length);
      const box = range.getBoundingClientRect();
      return [box.x + box.width / 2, box.y + box.height / 2];
    }, word);
  }

  /** Again if the word has moved meanwhile, as it does when a code lens arrives above it. */
  async click(text, word, group = 0) {
    let clicked;
    for (
      let place;
      String((place = await this.placeOf(text, word, group))) !== clicked;
      clicked = String(place)
    )
      await this.page.mouse.click(...place);
  }

  async hover(text, word, expected) {
    await this.repeatUntil(this.page.locator(".monaco-hover:visible").getByText(expected).first(), async () => {
      await this.page.mouse.move(0, 0);
      await this.page.mouse.move(...(await this.placeOf(text, word)), { steps: 3 });
    });
  }

  statusItem(text) {
    return this.page.locator(".statusbar-item", { hasText: text });
  }

  /** The page of the one panel that is open. */
  panel() {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }
}
