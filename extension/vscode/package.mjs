// Makes the .vsix. Run as: node package.mjs INSTALLED_SERVER TARGET OUTPUT.vsix
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const here = import.meta.dirname;
const [server, target, output] = process.argv.slice(2);
if (!server || !target || !output)
  throw new Error("usage: node package.mjs INSTALLED_SERVER TARGET OUTPUT.vsix");

/**
 * The licence of each package that the extension depends on. npm is asked, because some come bundled in others.
 * @returns {string}
 */
function licences() {
  const listing = execFileSync("npm", ["ls", "--omit=dev", "--all", "--parseable"], {
    cwd: here,
    encoding: "utf8",
  });
  const [, ...folders] = listing.trim().split("\n");
  const texts = folders.map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence text`);
    return `${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(folder, file), "utf8")}`;
  });
  return texts.join("\n\n");
}

/**
 * Leaves a bad key to the server, which also says what may have been meant.
 * @param {string} schema
 */
function allowUnknownKeys(schema) {
  const lenient = JSON.parse(readFileSync(schema, "utf8"), (key, value) =>
    key === "additionalProperties" && value === false ? undefined : value,
  );
  writeFileSync(schema, JSON.stringify(lenient));
}

const stage = mkdtempSync(join(tmpdir(), "shadelens-vsix-"));
try {
  const common = {
    absWorkingDir: here,
    outdir: join(stage, "out"),
    bundle: true,
    minify: true,
    target: "es2022",
  };
  await build({
    ...common,
    entryPoints: ["src/extension.ts"],
    platform: "node",
    external: ["vscode"],
  });
  await build({ ...common, entryPoints: ["src/webview/layout.ts", "src/webview/bindings.ts"] });
  writeFileSync(join(stage, "out", "LICENSES.txt"), licences());

  for (const name of [
    "package.json",
    "README.md",
    "language-configuration.json",
    "spvasm-configuration.json",
    "media",
    "syntaxes",
  ]) {
    cpSync(join(here, name), join(stage, name), { recursive: true });
  }
  cpSync(join(here, "../../LICENSE"), join(stage, "LICENSE"));
  cpSync(server, join(stage, "server"), { recursive: true });
  allowUnknownKeys(join(stage, "server/share/shadelens/shadelens.schema.json"));
  writeFileSync(join(stage, ".vscodeignore"), "server/share/shadelens/neovim\n");
  await createVSIX({
    cwd: stage,
    packagePath: output,
    target,
    dependencies: false,
    allowMissingRepository: true,
  });
} finally {
  rmSync(stage, { recursive: true });
}
