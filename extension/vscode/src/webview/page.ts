// What both panels share. Text only ever becomes a text node.
import type { FromPanel, Location, ToPanel } from "../protocol";

export const host = acquireVsCodeApi<string[]>();
type Child = Node | string | false | null | undefined;

export function send(message: FromPanel): void {
  host.postMessage(message);
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

export function note(text: string): HTMLElement {
  return element("p", "note", text);
}

export function table(headings: Child[], rows: HTMLElement[]): HTMLElement {
  const head = element("tr", "", ...headings.map((heading) => element("th", "", heading)));
  return element("table", "", element("thead", "", head), element("tbody", "", ...rows));
}

/** A button that goes to the source. `key` lets it keep the focus when the page is drawn again. */
export function link(
  location: Location | null,
  key: string,
  className: string,
  ...children: Child[]
): HTMLElement {
  if (!location) return element("span", className, ...children);
  const button = element("button", className, ...children);
  button.dataset.key = key;
  button.addEventListener("click", () => {
    send({ kind: "reveal", location });
  });
  return button;
}

/** Draws whatever the extension sends. Gives a function that draws the same again. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it names what the extension sends
export function start<Content>(draw: (content: Content, file: string) => Child[]): () => void {
  let last: ToPanel<Content> | undefined;
  function redraw(): void {
    if (!last) return;
    const focused =
      document.hasFocus() && document.activeElement instanceof HTMLElement
        ? document.activeElement.dataset.key
        : undefined;
    const children = "problem" in last ? [note(last.problem)] : draw(last.content, last.file);
    document.querySelector("main")?.replaceWith(element("main", "", ...children));
    if (focused) document.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused)}"]`)?.focus();
  }
  window.addEventListener("message", ({ data }: MessageEvent<ToPanel<Content>>) => {
    if (JSON.stringify(data) === JSON.stringify(last)) return;
    last = data;
    redraw();
  });
  send({ kind: "ready" });
  return redraw;
}
