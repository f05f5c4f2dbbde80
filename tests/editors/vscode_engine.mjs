// Work across the files of a project. Run as: node vscode_engine.mjs EXTENSION.vsix
// The offsets are those of std140, and of std430 in a structured buffer.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { closePanel, eventually, faintTexts, linkedText, session, style } from "./session.mjs";

const folder = "engine";

function installCppExtension({ scratch }) {
  cpSync(join(import.meta.dirname, "cpp-extension"), join(scratch, "extensions/tests.cpp-1.0.0"), {
    recursive: true,
  });
}

async function goToDefinition(code, text, word, file) {
  await code.click(text, word);
  await code.repeatUntil(code.tab(file), () => code.page.keyboard.press("F12"));
}

async function addLineAfter(code, text, word, line) {
  await code.click(text, word);
  await code.page.keyboard.press("Control+Enter");
  await code.page.keyboard.insertText(line);
}

async function expectLanguage(code, name) {
  await code.page.locator('[id="status.editor.mode"]', { hasText: name }).waitFor();
}

session(
  "files that VS Code does not take for shaders",
  { folder, prepare: installCppExtension },
  {
    async "a header is read as part of the shader and the variant that the user came from"(code) {
      await code.line("offset 96, size 4").waitFor();
      await code.statusItem("vulkan · low").click();
      await code.pick("high");
      await code.line("offset 128, size 4").waitFor();
      await goToDefinition(code, "Light sun", "Light", "common.h");
      await code.line("offset 80, size 4").waitFor();
      await code.statusItem("vulkan · high").waitFor();
    },

    async "it stays the C++ extension's"(code, page) {
      await expectLanguage(code, "C++");
      await code.hover("float reach", "reach", "offset 80, size 4, alignment 4");
      await page.locator(".monaco-hover:visible").getByText("C++ says hello").waitFor();
      assert.equal(await style(code.line("glm.hpp").locator("span span").first(), "opacity"), "1");

      await code.click("float reach", "reach");
      await page.keyboard.press("F2");
      await page.locator("input.rename-input").waitFor();
      assert.equal(await page.locator("input.rename-input").inputValue(), "renamed_by_cpp");
      await page.keyboard.press("Escape");
      // With two formatters, VS Code would ask which.
      await code.command("Format Document");
      await code.line("Formatted by C++.").waitFor();
    },

    async "its unsaved text reaches the includer"(code) {
      await addLineAfter(code, "float reach", "reach", "vec4 added;");
      await code.line("offset 96, size 16").waitFor();
      await code.open("lit.frag");
      await code.line("offset 144, size 4").waitFor();
    },

    async "an include with no language gets the shader's"(code) {
      await goToDefinition(code, "Fog fog", "Fog", "common.inc");
      await expectLanguage(code, "GLSL");
      await code.line("offset 16, size 12").waitFor();
      await addLineAfter(code, "vec3 tint", "tint", "vec4 added;");
      await code.open("lit.frag");
      await code.line("offset 160, size 4").waitFor();
    },

    async "a header that no shader includes is left alone"(code, page) {
      await code.open("host.h");
      await code.hover("int width", "width", "C++ says hello");
      assert.equal(await page.locator(".monaco-hover:visible .hover-row").count(), 1);
      assert.equal(await code.statusItem("vulkan").count(), 0);
    },

    async "shaders with other extensions"(code) {
      await code.open("sky.vs");
      await code.line("offset 8, size 8").waitFor();
      await code.open("sky.fs");
      await expectLanguage(code, "GLSL");
      await code.hover("result = zenith", "zenith", "offset 16, size 16");
    },

    async "a Slang module has its importer's rule"(code) {
      await code.open("step.slang");
      await code.line("binding 0").waitFor();
      await goToDefinition(code, "RWStructuredBuffer", "Particle", "particle.slang");
      await code.line("offset 12, size 4").waitFor();
      await code.command("shadelens: Show Memory Layout");
      await code.panel().locator(".column", { hasText: "std430" }).getByText("Used by particles").waitFor();
    },
  },
);

/** The package has no libclang. The toolchain has one, as it has this Node.js. */
function installCppTools(code) {
  installCppExtension(code);
  code.configureMachine({ "shadelens.libclang": join(process.execPath, "../../lib/libclang.so.13") });
}

session(
  "the host's side",
  { folder: "twins", file: "renderer.h", prepare: installCppTools },
  {
    async "a mismatch shows on the host's field while its shader is closed"(code, page) {
      await page.locator(".squiggly-warning").waitFor({ state: "attached" });
      await code.hover("float origin", "origin", "'origin' is at byte 16 in the shader");
      await page.locator(".monaco-hover:visible").getByText("C++ says hello").waitFor();
      await expectLanguage(code, "C++");
    },

    async "unsaved text mends it"(code, page) {
      await addLineAfter(code, "float reach", "reach", "float padding[3];");
      await page.locator(".squiggly-warning").waitFor({ state: "detached" });
    },

    async "Go to Twin leads both ways"(code, page) {
      await code.click("float origin", "origin");
      await code.command("shadelens: Go to Twin");
      await code.tab("lamp.frag").waitFor();
      await code.statusItem("Ln 5, Col 10").waitFor();
      await code.line("offset 16, size 12").waitFor();
      await code.click("uniform Lamp", "Lamp");
      await page.keyboard.press("Shift+F10");
      const entry = page.getByRole("menuitem", { name: "Go to Twin" });
      await entry.hover();
      await page.keyboard.press("Enter");
      await code.tab("renderer.h").waitFor();
      await code.statusItem("Ln 2, Col 8").waitFor();
    },
  },
);

session(
  "views",
  { folder, file: "names.hlsl" },
  {
    async "Memory Layout tells namesakes apart"(code) {
      await code.line("offset 8, size 4").waitFor();
      await code.click("namespace B", "third");
      await code.command("shadelens: Show Memory Layout");
      await code.panel().locator(".cell.current", { hasText: "third" }).first().waitFor();
      await code.panel().getByTitle("second").first().click();
      await code.statusItem("Ln 2, Col 36").waitFor();
      // The click redraws the panel, with no member at the cursor.
      await eventually(
        () => code.panel().locator(".current").count(),
        (count) => count === 0,
      );
      assert.equal(await code.panel().getByRole("combobox").inputValue(), "B::Data");
    },

    async "Memory Layout draws the struct whose name the caret is at the end of"(code, page) {
      // The panel may report its focus late, and so take the status bar from the editor.
      await code.repeatUntil(code.statusItem("Ln 5, Col 12"), async () => {
        await code.command("View: Focus First Editor Group");
        await code.click("A::Data inner", "Data");
        await page.keyboard.press("Control+ArrowRight");
      });
      await page.keyboard.press("ArrowRight");
      await code.panel().locator(".cell", { hasText: "last" }).first().waitFor();
      await page.keyboard.press("ArrowLeft");
      await eventually(
        () => code.panel().getByRole("combobox").inputValue(),
        (name) => name === "A::Data",
      );
      await closePanel(code);
    },

    async "Bindings marks a register that the root signature does not cover"(code) {
      await code.command("shadelens: Show Bindings");
      const row = code.panel().locator("tr.uncovered", { hasText: "others" });
      await row.getByText("which its root signature does not cover").waitFor();
      const used = code.panel().locator("tr.used", { hasText: "holders" });
      assert.notEqual(
        await style(row.locator(".state"), "color"),
        await style(used.locator(".state"), "color"),
      );
      await closePanel(code);
    },

    async "both panels have a contrast of 4.5:1"(code) {
      for (const [view, sign] of [
        ["Bindings", "tr.unused"],
        ["Memory Layout", ".differs"],
      ]) {
        await code.click("float last", "last");
        await code.command(`shadelens: Show ${view}`);
        await code.panel().locator(sign).first().waitFor();
        for (const theme of ["Light Modern", "Quiet Light", "Solarized Light", "Dark Modern"]) {
          await code.command("Preferences: Color Theme");
          await code.pick(theme);
          await code.panel().locator(`body[data-vscode-theme-name*="${theme}"]`).waitFor();
          assert.deepEqual(await faintTexts(code), [], `${view} in ${theme}`);
        }
        await closePanel(code);
      }
    },

    async "the IR's marks follow an edit"(code, page) {
      await code.open("lit.frag");
      await code.line("offset 96, size 4").waitFor();
      await code.command("shadelens: Show IR");
      await code.tab("lit.frag.main.spvasm", 1).waitFor();
      await code.click("result.rgb =", "result");
      const marksTheCall = (text) => text.includes("OpFunctionCall");
      await eventually(() => linkedText(code, 1), marksTheCall);
      // The cursor stays with its statement, and the new line adds instructions before that one's.
      await page.keyboard.press("Home");
      await page.keyboard.insertText("result = sqrt(vec4(scene.exposure));\n");
      await code.line("Sqrt", 1).waitFor();
      await eventually(
        () => linkedText(code, 1),
        (text) => marksTheCall(text) && !text.includes("Sqrt"),
      );
    },

    async "the IR looks out of date for as long as the source has an error"(code, page) {
      const opacity = () => style(code.line("OpFunctionCall", 1).locator("span span").first(), "opacity");
      await page.keyboard.insertText("oops ");
      await code.statusItem("The IR is out of date").waitFor();
      await eventually(opacity, (value) => value === "0.5");
      assert.equal(await linkedText(code, 1), "");
      await page.keyboard.press("Control+Backspace");
      await code.statusItem("The IR is out of date").waitFor({ state: "hidden" });
      await eventually(opacity, (value) => value === "1");
      await closePanel(code);
      await code.command("File: Revert File");
    },

    async "a picked variant and target outlast the editor and the window"(code, page) {
      await code.command("shadelens: Switch Variant");
      await code.pick("high");
      await code.command("shadelens: Switch Target");
      await code.pick("opengl");
      await code.statusItem("opengl · high").waitFor();
      await code.command("View: Close All Editors");
      await code.open("lit.frag");
      await code.statusItem("opengl · high").waitFor();
      await Promise.all([page.waitForEvent("load"), code.command("Developer: Reload Window")]);
      await code.tab("names.hlsl").waitFor();
      await code.open("lit.frag");
      await code.statusItem("opengl · high").waitFor();
      await code.line("offset 128, size 4").waitFor();
    },

    async "each mistake in shadelens.json is marked once"(code, page) {
      const problems = () =>
        page
          .locator(".markers-panel .monaco-list-row", { has: page.locator(".marker-message") })
          .allInnerTexts();
      await code.command("View: Close All Editors");
      await code.open("shadelens.json");
      await code.command("View: Focus Problems");
      // The bad value shows that the JSON extension has had its turn.
      writeFileSync(join(code.project, "shadelens.json"), '{\n"varients": {},\n"language": "cobol"\n}');
      await eventually(
        problems,
        (all) => all.length === 2 && /did you mean 'variants'/.test(all[0]) && /Valid values/.test(all[1]),
      );
      writeFileSync(join(code.project, "shadelens.json"), '{\n"language" "glsl"\n}');
      await eventually(problems, (all) => all.length === 1 && /Colon expected/.test(all[0]));
    },

    async "Show IR names a syntax error in shadelens.json"(code, page) {
      await code.open("lit.frag");
      await code.command("shadelens: Show IR");
      await page
        .locator(".notification-toast", { hasText: "until the settings are corrected: shadelens.json:2" })
        .waitFor();
    },
  },
);

session(
  "editing",
  { folder },
  {
    async "completion, with a member's offset"(code, page) {
      await code.line("offset 96, size 4").waitFor();
      await addLineAfter(code, "result.a =", "result", "result.g = scene");
      await page.keyboard.type(".");
      const item = page.locator(".suggest-widget .monaco-list-row", { hasText: "exposure" });
      await item.filter({ hasText: "offset 96" }).waitFor();
      await page.keyboard.type("exp");
      await item.and(page.locator(".focused")).waitFor();
      await page.keyboard.press("Enter");
      await page.keyboard.type(";");
      await code.line("result.g = scene.exposure;").waitFor();
    },

    async "a signature, with its active parameter"(code, page) {
      await addLineAfter(code, "result.g =", "result", "result.rgb = fogged");
      await page.keyboard.type("(");
      const active = page.locator(".parameter-hints-widget .parameter.active");
      await active.filter({ hasText: "vec3 colour" }).waitFor();
      await page.keyboard.insertText("result.rgb");
      await page.keyboard.type(",");
      await active.filter({ hasText: "float amount" }).waitFor();
      await page.keyboard.type(" 0.5);");
      await page.keyboard.press("Escape");
    },

    async "a rename across files, a header of C++'s among them"(code, page) {
      await code.click("Light sun", "Light");
      await page.keyboard.press("F2");
      await page.locator("input.rename-input").fill("Lamp");
      await page.keyboard.press("Enter");
      await code.line("Lamp sun").waitFor();
      await code.command("File: Save All");
      const textOf = (name) => readFileSync(join(code.project, name), "utf8");
      await eventually(
        () => textOf("common.h"),
        (text) => text.includes("struct Lamp {"),
      );
      await eventually(
        () => textOf("ambient.comp"),
        (text) => text.includes("buffer Lights { Lamp lights[]; }"),
      );
      await code.line("offset 96, size 4").waitFor();
    },

    async "semantic colours"(code, page) {
      await code.click("result.a =", "exposure");
      const inspector = page.locator(".token-inspect-widget", { hasText: /semantic token type\s*property/ });
      await code.command("Developer: Inspect Editor Tokens and Scopes");
      await code.repeatUntil(inspector, () => page.keyboard.press("ArrowLeft"));
      await page.keyboard.press("Escape");
    },

    async "parameters' names, once they are asked for"(code) {
      assert.equal(await code.line("amount:").count(), 0);
      mkdirSync(join(code.project, ".vscode"));
      writeFileSync(
        join(code.project, ".vscode/settings.json"),
        JSON.stringify({ "shadelens.hints.parameters": true }),
      );
      await code.line("amount:").waitFor();
    },

    async formatting(code) {
      await addLineAfter(code, "result.a =", "result", "result.b=1+2 ;");
      await code.command("Format Document");
      await code.line("result.b = 1 + 2;").waitFor();
    },
  },
);
