// Rows that fold, as WAI-ARIA's tree pattern has them: the whole tree is one Tab stop, and the arrow keys move inside it.
// A row that folds is followed by the element that holds its parts.

import { element } from "./dom.js";

const ROW = "[role=treeitem]";

export function asRow<Row extends HTMLElement>(row: Row, depth: number): Row {
  return Object.assign(row, { role: "treeitem", ariaLevel: String(depth + 1), tabIndex: -1 });
}

/** Gives the row with its parts, which `drawParts` fills in when they are first seen. */
export function asFold(row: HTMLElement, parts: HTMLElement, isOpen: boolean, drawParts: () => void): HTMLElement {
  const arrow = Object.assign(element("span", "arrow"), { ariaHidden: "true" });
  const setOpen = (opens: boolean): void => {
    row.ariaExpanded = String(opens);
    parts.hidden = !opens;
  };
  row.prepend(arrow);
  // The arrow listens for itself, or a phone would pass a tap on it to the nearest link.
  const toggle = (event: Event): void => {
    if ((event.target as Element).closest("a")) return;
    event.stopPropagation();
    setOpen(row.ariaExpanded === "false");
    if (!parts.hasChildNodes()) drawParts();
  };
  for (const target of [arrow, row]) target.addEventListener("click", toggle);
  setOpen(isOpen);
  parts.role = "group";
  return element("div", "", row, parts);
}

/** Call it once the first rows are in. */
export function asTree(tree: HTMLElement, label: string): HTMLElement {
  let tabStop = tree.querySelector<HTMLElement>(ROW);
  if (!tabStop) return tree;
  tabStop.tabIndex = 0;
  tree.addEventListener("focusin", ({ target }) => {
    tabStop!.tabIndex = -1;
    tabStop = (target as Element).closest<HTMLElement>(ROW)!;
    tabStop.tabIndex = 0;
  });
  tree.addEventListener("keydown", (event) => {
    const act = event.altKey || event.ctrlKey || event.metaKey ? undefined : keysAt(tabStop!, tree)[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  });
  return Object.assign(tree, { role: "tree", ariaLabel: label });
}

function keysAt(row: HTMLElement, tree: HTMLElement): Record<string, () => void> {
  const rows = [...tree.querySelectorAll<HTMLElement>(ROW)].filter((other) => !other.closest("[hidden]"));
  const at = rows.indexOf(row);
  const parent = row.closest("[role=group]")?.previousElementSibling as HTMLElement | undefined;
  return {
    ArrowDown: () => rows[at + 1]?.focus(),
    ArrowUp: () => rows[at - 1]?.focus(),
    Home: () => rows[0]!.focus(),
    End: () => rows.at(-1)!.focus(),
    ArrowRight() {
      if (row.ariaExpanded === "false") row.click();
      else if (row.ariaExpanded === "true") rows[at + 1]!.focus();
    },
    ArrowLeft: () => (row.ariaExpanded === "true" ? row.click() : parent?.focus()),
    " ": () => row.click(),
    Enter: () => (row.querySelector("a") ?? row).click(),
  };
}
