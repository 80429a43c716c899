// The text box. It cannot colour its own text, so a backdrop with the same text lies under it, and holds the highlights and
// the line numbers.

import { element, find } from "./dom.js";

export interface Highlight {
  readonly start: number;
  readonly end: number;
  readonly className: string;
}

export const box = find<HTMLTextAreaElement>("input");
const backdrop = find("backdrop");
const editor = find("editor");

/** The highlights are in order, and do not overlap. The input may have CRLF where the box has LF. */
export function paint(input: string, highlights: readonly Highlight[]): void {
  const lines = document.createDocumentFragment();
  let line = lines.appendChild(element("div", ""));
  const write = (start: number, end: number, className?: string): void => {
    const pieces = input.slice(start, end).replaceAll("\r", "").split("\n");
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) line = lines.appendChild(element("div", ""));
      line.append(className && (piece || index === 0) ? element("mark", className, piece) : piece);
    }
  };
  let written = 0;
  for (const { start, end, className } of highlights) {
    write(written, start);
    write(start, end, className);
    written = end;
  }
  write(written, input.length);
  const count = lines.childElementCount;
  editor.classList.toggle("numbered", count > 1);
  editor.style.setProperty("--digits", `${String(count).length}`);
  backdrop.replaceChildren(lines);
  backdrop.querySelector(".wrong")?.closest("div")?.classList.add("at-fault");
}

/** Scrolls the box, and not the page, to the highlight of a mismatch. */
export function revealMismatch(): void {
  // After a paste the browser has yet to scroll to the caret, which would undo this.
  requestAnimationFrame(() => {
    const highlight = backdrop.querySelector(".wrong");
    if (!highlight) return;
    editor.scrollTop +=
      highlight.getBoundingClientRect().top - editor.getBoundingClientRect().top - editor.clientHeight / 2;
  });
}

/** As if it were typed, so that Undo brings back what was there. Setting `value` would empty the undo history. */
export function typeOver(text: string): void {
  box.focus();
  box.select();
  document.execCommand(text ? "insertText" : "delete", false, text);
}
