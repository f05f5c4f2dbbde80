// Where programs are. It does not import `vscode`, so that Windows' own Node.js can test it.
import { homedir } from "node:os";
import { isAbsolute, join, sep } from "node:path";

const isWindows = process.platform === "win32";

export function bundledServer(extension: string): string {
  return join(extension, "server", "bin", isWindows ? "shadelens.exe" : "shadelens");
}

export const bundledServerNeeds = isWindows
  ? "Windows 10 version 1903 or newer, on x86-64"
  : "Linux on x86-64 with glibc 2.34 or newer";

/** A bare name is left for PATH. `folder` is the workspace's, if that is trusted. */
export function resolveProgram(written: string, folder: string | undefined): string | undefined {
  const path = written.replaceAll(sep, "/");
  if (path.startsWith("~/")) return join(homedir(), path.slice(2));
  if (isAbsolute(written)) return written;
  // Even the user's own relative path may lead to a file of the workspace.
  if (folder === undefined) return undefined;
  return path.includes("/") ? join(folder, path) : path;
}
