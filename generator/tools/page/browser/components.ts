// A result as a tree of rows that fold. Each row lays itself out, so a deep one takes no room from the others.

import { action, element } from "./dom.js";
import type { Highlight } from "./editor.js";
import { drawChain, findUsed, type PageRule, type Value } from "./rules.js";
import { asFold, asRow, asTree } from "./tree.js";

interface Field {
  readonly key: string;
  readonly value: Value;
}

interface Component {
  /** Its rule, and those of the sole parts that fill it. Text that no rule names has its field's key. */
  readonly names: readonly (PageRule | string)[];
  /** The innermost rule that it lies in. */
  readonly rule: PageRule;
  readonly value: Value;
  readonly fields: readonly Field[];
}

/** Rows are made this many at a time. The rest wait folded, or behind a button. */
const BATCH = 300;
const DEEPEST_OPEN = 40;
/** Rows below this depth are indented no further. */
const DEEPEST_INDENT = 10;
const LONGEST_CHAIN = 4;
const LONGEST_EXCERPT = 200;
/** How many `hue-` classes the style sheet has. */
const HUES = 6;

/** In the order of the input, without those that are empty or blank. */
function fieldsOf(parent: Value): Field[] {
  return Object.entries(parent)
    .flatMap(([key, field]) => [field].flat().map((value) => ({ key, value })))
    .filter(({ value }) => typeof value === "object" && /[^ \t\r\n]/.test(value.text))
    .sort((a, b) => a.value.start - b.value.start);
}

/** A part that is all of its parent, give or take blanks, shares the parent's row. */
function componentOf(outermost: Field, parent: PageRule): Component {
  const rules: PageRule[] = [];
  for (let { key, value } = outermost; ; ) {
    // A key that was taken has a number after it.
    const wanted = key.replace(/_\d+$/, "");
    const named = findUsed(rules.at(-1) ?? parent, (rule) => rule.key === wanted);
    if (named) rules.push(named);
    const fields = fieldsOf(value);
    if (fields.length !== 1 || fields[0]!.value.text.trim() !== value.text.trim()) {
      return { names: rules.length > 0 ? rules : [key], rule: rules.at(-1) ?? parent, value, fields };
    }
    ({ key, value } = fields[0]!);
  }
}

function labelOf({ names, value: { text } }: Component, hue: string): HTMLElement[] {
  const label = element("span", "name", ...drawChain(names, LONGEST_CHAIN));
  label.title = names.map((name) => (typeof name === "string" ? name : name.name)).join(" › ");
  return [label, element("code", hue, text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT)}…` : text)];
}

/**
 * Gives the rows, and a highlight for each innermost one. `place` finds a position of the result in the box, and `point` is told
 * which highlights to show as the pointer or the focus moves.
 */
export function drawComponents(
  result: Value,
  start: PageRule,
  place: (offset: number) => number,
  point: (highlights: readonly Highlight[]) => void,
): { tree: HTMLElement; highlights: readonly Highlight[] } {
  const highlights: Highlight[] = [];
  let room = BATCH;
  let pointed: Highlight | undefined;

  function pointAt(highlight: Highlight | undefined): void {
    // Rows that were unfolded later have left their highlights out of order.
    if (highlight !== pointed) point(highlight ? [highlight] : highlights.sort((a, b) => a.start - b.start));
    pointed = highlight;
  }

  function drawRow(component: Component, depth: number): HTMLElement {
    const { value, fields, rule } = component;
    const hue = fields.length === 0 ? `hue-${highlights.length % HUES}` : "";
    const highlight = { start: place(value.start), end: place(value.end), className: hue || "whole" };
    if (hue) highlights.push(highlight);
    const row = asRow(element("div", "row", ...labelOf(component, hue)), depth);
    // Not on entering: as the user types, new rows come to lie under a pointer that is at rest.
    for (const type of ["pointermove", "focus"]) row.addEventListener(type, () => pointAt(highlight));
    for (const type of ["pointerleave", "blur"]) row.addEventListener(type, () => pointAt(undefined));
    if (hue) return row;

    const parts = element("div", depth < DEEPEST_INDENT ? "parts indented" : "parts");
    const isOpen = room > 0 && depth < DEEPEST_OPEN;
    if (isOpen) drawRows(parts, fields, rule, depth + 1);
    return asFold(row, parts, isOpen, () => drawMore(parts, fields, rule, depth + 1));
  }

  function drawRows(list: HTMLElement, fields: readonly Field[], parent: PageRule, depth: number): void {
    let drawn = 0;
    for (; drawn < fields.length && room-- > 0; drawn++)
      list.append(drawRow(componentOf(fields[drawn]!, parent), depth));
    if (drawn === fields.length) return;
    const more = action(`${fields.length - drawn} more`, () => {
      drawMore(list, fields.slice(drawn), parent, depth);
      const next = more.nextElementSibling!;
      (next.querySelector<HTMLElement>(".row") ?? (next as HTMLElement)).focus();
      more.remove();
    });
    list.append(asRow(more, depth));
  }

  function drawMore(...rows: Parameters<typeof drawRows>): void {
    room = BATCH;
    drawRows(...rows);
  }

  const tree = element("div", "tree");
  drawRows(tree, fieldsOf(result), start, 0);
  return { tree: asTree(tree, "Parts of the match"), highlights };
}
