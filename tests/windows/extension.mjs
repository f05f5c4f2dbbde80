// Drives the server in the packaged VS Code extension as the extension does, from Windows' own Node.js.
// Run as: node.exe extension.mjs UNPACKED_EXTENSION
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { bundledServer, resolveProgram } from "../../extension/vscode/src/programs.ts";

const require = createRequire(new URL("../../extension/vscode/package.json", import.meta.url));
const { createMessageConnection } = require("vscode-jsonrpc/node");
const { URI } = require("vscode-uri");

const server = bundledServer(process.argv[2]);

test("programs in the settings may have Windows' paths", () => {
  assert.equal(process.platform, "win32");
  assert.equal(resolveProgram("tools\\dxc.exe", "c:\\game"), "c:\\game\\tools\\dxc.exe");
  assert.equal(resolveProgram("~\\dxc.exe", undefined), join(homedir(), "dxc.exe"));
  for (const path of ["D:\\sdk\\dxc.exe", "\\\\host\\share\\dxc.exe"])
    assert.equal(resolveProgram(path, undefined), path);
  assert.equal(resolveProgram("dxc", "c:\\game"), "dxc");
  for (const path of ["dxc", ".\\dxc.exe", "c:dxc.exe"])
    assert.equal(resolveProgram(path, undefined), undefined);
});

test("the bundled server answers under VS Code's URIs", { timeout: 120_000 }, async (context) => {
  assert.match(execFileSync(server, ["--version"], { encoding: "utf8" }), /^shadelens .*DXC/);
  const folder = mkdtempSync(join(tmpdir(), "shadelens é "));
  mkdirSync(join(folder, "Inc"));
  writeFileSync(join(folder, "Inc", "Frame.hlsli"), "cbuffer Frame { float time; };\r\n");
  const uri = URI.file(join(folder, "a.hlsl")).toString();
  assert.match(uri, /^file:\/\/\/[a-z]%3A\//);

  const child = spawn(server, ["lsp"], { stdio: ["pipe", "pipe", "ignore"], windowsHide: true });
  context.after(() => {
    child.kill();
    rmSync(folder, { recursive: true });
  });
  const connection = createMessageConnection(child.stdout, child.stdin);
  const published = new Promise((resolve) =>
    connection.onNotification("textDocument/publishDiagnostics", resolve),
  );
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: URI.file(folder).toString(),
    capabilities: {},
  });
  await connection.sendNotification("initialized", {});
  const text =
    '#include "inc\\frame.hlsli"\r\nfloat4 main() : SV_Target {\r\nreturn time; }\r\n_Static_assert(false, "by DXC");';
  await connection.sendNotification("textDocument/didOpen", {
    textDocument: { uri, languageId: "hlsl", version: 1, text },
  });

  const { uri: publishedFor, diagnostics } = await published;
  assert.equal(publishedFor, uri);
  assert.match(diagnostics[0].message, /by DXC/);
  const found = await connection.sendRequest("textDocument/definition", {
    textDocument: { uri },
    position: { line: 2, character: 8 },
  });
  assert.equal(
    URI.parse([found].flat()[0].uri).toString(),
    URI.file(join(folder, "Inc", "Frame.hlsli")).toString(),
  );

  await connection.sendRequest("shutdown");
  await connection.sendNotification("exit");
  assert.deepEqual(await once(child, "exit"), [0, null]);
});
