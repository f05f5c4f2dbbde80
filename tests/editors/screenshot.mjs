// Takes the README's picture. Run as: node screenshot.mjs EXTENSION.vsix OUTPUT.png
import { join } from "node:path";
import { Workbench } from "./workbench.mjs";

const [vsix, path] = process.argv.slice(2);
const code = new Workbench();
try {
  await code.start({
    vsix,
    folder: join(import.meta.dirname, "../../docs/examples"),
    file: "particles.comp",
    settings: {
      "editor.fontSize": 13,
      "workbench.activityBar.location": "hidden",
      "breadcrumbs.enabled": false,
    },
    screen: { viewport: { width: 1300, height: 700 }, deviceScaleFactor: 1.5 },
  });
  await code.line("offset 16, size 12").waitFor();
  await code.command("Preferences: Color Theme");
  await code.pick("Dark Modern");
  await code.command("View: Toggle Primary Side Bar Visibility");
  // An editor that opened before the extension loaded lacks its defaults, and cuts long hints short.
  await code.command("View: Close All Editors");
  await code.open("particles.comp");
  await code.line("set 0, binding 1").waitFor();
  await code.click("vec3 gravity", "gravity");
  await code.command("shadelens: Show Memory Layout");
  await code.panel().locator(".cell.current").first().waitFor();
  await code.click(".age +=", "seconds");
  await code.page.keyboard.press("Control+ArrowLeft");
  await code.panel().locator(".cell.current", { hasText: "seconds" }).first().waitFor();
  await code.page.keyboard.press("Control+Space");
  await code.page.locator(".suggest-widget .monaco-list-row", { hasText: "offset 16" }).waitFor();
  await code.page.screenshot({ path });
} finally {
  await code.stop();
}
