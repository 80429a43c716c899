// The try-it box. It only shows what the generated parser returns or throws, and always as text.

import type { ParseError } from "../../runtime/error.js";

/** A value of a parser that gives positions. Its other members are its fields. */
interface Value {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

interface Component {
  /** Its key, and those of the sole parts that fill it. */
  readonly keys: readonly string[];
  readonly value: Value;
  readonly depth: number;
  readonly parts: number;
}

interface Mark {
  readonly start: number;
  readonly end: number;
  readonly className: string;
}

declare global {
  /** By the anchor of a rule. The script before this one sets it. */
  var parsers: Record<string, { parse(input: string): Value; readonly examples: readonly string[] }>;
}

const MOST_COMPONENTS = 500;
const MOST_EXPECTED = 40;
const LONGEST_EXCERPT = 200;
/** How many `hue-` classes the style sheet has. */
const HUES = 6;

const find = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;
const panel = find("try");
const picker = find<HTMLSelectElement>("picker");
const box = find<HTMLTextAreaElement>("input");
const crlf = find<HTMLInputElement>("crlf");
const exampleButton = find<HTMLButtonElement>("example");
const backdrop = find("backdrop");
const verdict = find("verdict");
const details = find("details");

/** The example that the box was last given. Unlike what the user typed, it may be replaced. */
let example = "";

/** A text box has only LF line ends. */
const currentInput = (): string => (crlf.checked ? box.value.replaceAll("\n", "\r\n") : box.value);

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function update(): void {
  const input = currentInput();
  const { parse, examples } = parsers[picker.value]!;
  exampleButton.disabled = examples.length === 0;
  find<HTMLAnchorElement>("goto").hash = picker.value;
  try {
    showMatch(input, parse(input));
  } catch (error) {
    if ((error as Error).name === "ParseError") showMismatch(input, error as ParseError);
    else show("unknown", (error as Error).message, input, [], []);
  }
}

function show(state: string, summary: string, input: string, marks: readonly Mark[], body: readonly Node[]): void {
  panel.dataset.state = state;
  verdict.textContent = summary;
  details.replaceChildren(...body);
  paint(input, marks);
}

/** The backdrop holds the same text as the box in front of it, so its marks lie under the right characters. */
function paint(input: string, marks: readonly Mark[]): void {
  const slice = (start: number, end?: number): string => input.slice(start, end).replaceAll("\r", "");
  const pieces = marks.flatMap(({ start, end, className }, index) => [
    slice(marks[index - 1]?.end ?? 0, start),
    element("mark", /[^\n]/.test(slice(start, end)) ? className : `${className} thin`, slice(start, end)),
  ]);
  backdrop.replaceChildren(...pieces, `${slice(marks.at(-1)?.end ?? 0)}\n`);
}

function showMatch(input: string, result: Value): void {
  const components = listComponents(result);
  const marks: Mark[] = [];
  const rows = components.map((component) => {
    const { text, start, end } = component.value;
    const hue = takesColour(component) && start >= (marks.at(-1)?.end ?? 0) ? `hue-${marks.length % HUES}` : "";
    if (hue) marks.push({ start, end, className: hue });
    const name = element("th", "", component.keys.join("\u00A0› "));
    name.style.setProperty("--depth", `${component.depth}`);
    const excerpt = text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT)}…` : text;
    const row = element("tr", "", name, element("td", "", element("code", hue, excerpt)));
    row.addEventListener("pointerenter", () => paint(input, [{ start, end, className: hue || "whole" }]));
    row.addEventListener("pointerleave", () => paint(input, marks));
    return row;
  });
  if (rows.length === 0 && input) marks.push({ start: 0, end: input.length, className: "whole" });
  const body = rows.length ? [element("table", "", ...rows)] : [];
  if (rows.length === MOST_COMPONENTS) body.push(element("p", "", `These are the first ${rows.length} components.`));
  show("match", `Matches ${picker.selectedOptions[0]!.text}`, input, marks, body);
}

/** The innermost components do, except that a word is never coloured only in part. */
function takesColour({ parts, value }: Component): boolean {
  return parts === 0 ? /\S/.test(value.text) : parts === 1 && /^\w+$/.test(value.text);
}

/** In the order of the input, each before its parts. */
function listComponents(result: Value): Component[] {
  const components: Component[] = [];
  const visit = (keys: readonly string[], value: Value, depth: number): void => {
    if (components.length === MOST_COMPONENTS) return;
    const fields = fieldsOf(value);
    const sole = fields.length === 1 ? fields[0] : undefined;
    if (sole?.value.text === value.text) visit([...keys, sole.key], sole.value, depth);
    else {
      components.push({ keys, value, depth, parts: fields.length });
      for (const field of fields) visit([field.key], field.value, depth + 1);
    }
  };
  for (const { key, value } of fieldsOf(result)) visit([key], value, 0);
  return components;
}

function fieldsOf(parent: Value): { key: string; value: Value }[] {
  return Object.entries(parent)
    .flatMap(([key, field]) => [field].flat().map((value) => ({ key, value })))
    .filter(({ value }) => typeof value === "object")
    .sort((a, b) => a.value.start - b.value.start || a.value.end - b.value.end);
}

function showMismatch(input: string, { offset, expected }: ParseError): void {
  const [found = ""] = input.slice(offset, offset + 2);
  const lines = input.slice(0, offset).split("\n");
  const place = `${input.includes("\n") ? `line ${lines.length}, ` : ""}column ${[...lines.at(-1)!].length + 1}`;
  const options = expected.slice(0, MOST_EXPECTED).flatMap((option) => [" ", element("code", "", option)]);
  const more = expected.length > MOST_EXPECTED ? " and more" : "";
  const body = [
    element("p", "", ...(expected.length ? ["Expected", ...options, more] : ["This rule matches nothing."])),
  ];
  if (found === "\n" && expected.includes("U+000D")) body.push(element("p", "", "Tick CRLF to end lines that way."));
  const summary = found ? `Unexpected ${JSON.stringify(found)} at ${place}` : `Ends too early, at ${place}`;
  show("mismatch", summary, input, [{ start: offset, end: offset + found.length, className: "wrong" }], body);
}

function showNextExample(): void {
  const { examples } = parsers[picker.value]!;
  example = examples[(examples.indexOf(example) + 1) % examples.length] ?? "";
  box.value = example;
  if (example.includes("\n")) crlf.checked = example.includes("\r");
  update();
}

function changeRule(): void {
  if (box.value === "" || currentInput() === example) showNextExample();
  else update();
}

box.addEventListener("input", update);
crlf.addEventListener("change", update);
picker.addEventListener("change", changeRule);
exampleButton.addEventListener("click", showNextExample);
for (const button of document.querySelectorAll<HTMLButtonElement>("button[value]")) {
  button.addEventListener("click", () => {
    picker.value = button.value;
    changeRule();
    box.focus();
  });
}
changeRule();
