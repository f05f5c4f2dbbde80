// What the VS Code tests share. A screenshot of each failure is left beside the extension.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { setTimeout } from "node:timers/promises";
import { findChromium, Workbench } from "./workbench.mjs";

const vsix = process.argv[2];

if (!findChromium()) {
  console.log("The VS Code tests need Chromium, and there is none on PATH.");
  process.exit(process.env.CI ? 1 : 77);
}

/** Each step starts where the last one ended, so none runs after a failure. */
export function session(name, options, steps) {
  describe(name, () => {
    const code = new Workbench();
    let hasFailed = false;
    before(() =>
      code.start({ vsix, file: "lit.frag", ...options, folder: join(import.meta.dirname, options.folder) }),
    );
    after(() => code.stop());
    for (const [title, step] of Object.entries(steps)) {
      it(title, async (test) => {
        if (hasFailed) return test.skip();
        try {
          await step(code, code.page);
        } catch (error) {
          hasFailed = true;
          await code.page.screenshot({ path: join(dirname(vsix), `failed ${title}.png`) });
          throw error;
        }
      });
    }
  });
}

export async function eventually(read, expected) {
  for (let tries = 0; tries < 600 && !expected(await read()); tries++) await setTimeout(100);
  const value = await read();
  assert.ok(expected(value), `${expected} does not hold for ${JSON.stringify(value)}`);
}

export function style(locator, property) {
  return locator.evaluate(
    (node, name) => node.ownerDocument.defaultView.getComputedStyle(node)[name],
    property,
  );
}

/** The text of the lines that the link between source and IR marks in an editor group. */
export function linkedText(code, group) {
  return code.group(group).evaluate((root) => {
    const marks = [...root.querySelectorAll('.view-overlays [class*="TextEditorDecorationType"]')];
    const tops = marks.map((mark) => mark.parentElement.style.top);
    return [...root.querySelectorAll(".view-line")]
      .filter((line) => tops.includes(line.style.top))
      .map((line) => line.textContent)
      .join("\n");
  });
}

export async function closePanel(code) {
  await code.group(1).locator(".tab.active .codicon-close").click();
  await code.page.locator("iframe.webview").waitFor({ state: "detached" });
}

/** Each text of the panel whose contrast, as WCAG 2 defines it, is below 4.5:1. */
export async function faintTexts(code) {
  const contrasts = await code
    .panel()
    .locator("main")
    .evaluate((main) => {
      const document = main.ownerDocument;
      const styleOf = (node) => document.defaultView.getComputedStyle(node);
      const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
      // Painting resolves any syntax of colour, and blends one that is translucent.
      function luminanceAfter(colour) {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data]
          .map((byte) => byte / 255)
          .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
      }
      const backgroundOf = (node) => {
        if (!node) return luminanceAfter(styleOf(main).getPropertyValue("--vscode-editor-background"));
        backgroundOf(node.parentElement);
        return luminanceAfter(styleOf(node).backgroundColor);
      };
      return [...main.querySelectorAll(":not(option)")]
        .filter((node) => [...node.childNodes].some((child) => child.data?.trim()))
        .map((node) => {
          const both = [backgroundOf(node), luminanceAfter(styleOf(node).color)];
          return { text: node.textContent, contrast: (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05) };
        });
    });
  assert.ok(contrasts.length > 10, "the panel is empty");
  console.log(`the lowest contrast is ${Math.min(...contrasts.map(({ contrast }) => contrast)).toFixed(2)}`);
  return contrasts.filter(({ contrast }) => contrast < 4.5);
}
