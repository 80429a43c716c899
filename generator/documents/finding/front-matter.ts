import { type DocumentInfo, documentId, type Line, splitLines } from "./document.js";

/** A draft's YAML, from its first line to the next that starts with three hyphens. "" if it has none. */
export function frontMatterOf(text: string): string {
  const opening = /^\s*---[ \t]*[\r\n]/.exec(text)?.[0].length;
  const length = opening ? text.slice(opening).search(/^[ \t]*---/m) : -1;
  return length < 0 ? "" : text.slice(0, opening! + length);
}

export function describeMarkdown(text: string): DocumentInfo {
  const frontMatter = splitLines(frontMatterOf(text));
  const outermost = frontMatter.filter(({ indent }) => indent === frontMatter[0]!.indent).map((line) => line.text);
  const number = outermost.map((line) => /^number:\W*(\d+)/.exec(line)?.[1]).find(Boolean);
  const name = number ? `RFC${number}` : outermost.find((line) => line.startsWith("docname:"));
  return { id: documentId(name ?? ""), references: findReferences(frontMatter, text) };
}

/** kramdown-rfc names a reference in the front matter, as `HTTP: RFC9110`, or in place, as `{{!HTTP=RFC9110}}`. */
function findReferences(frontMatter: readonly Line[], text: string): Map<string, string> {
  const references = new Map<string, string>();
  const add = (anchor: string, target: string) => {
    const id = /^(RFC|I-D\.)/.test(target) && documentId(target);
    if (id) references.set(anchor, id);
  };
  let inReferences = false;
  let entry: { anchor: string; indent: number } | undefined;
  for (const line of frontMatter) {
    const [, key, value = ""] = /^([^\s:#]+):\s*["']?([^\s"']*)/.exec(line.text) ?? [];
    if (!key) continue;
    if (line.indent === frontMatter[0]!.indent) {
      inReferences = key === "normative" || key === "informative";
      entry = undefined;
    } else if (inReferences && (!entry || line.indent <= entry.indent)) {
      entry = { anchor: key, indent: line.indent };
      add(key, key);
      add(key, value);
    } else if (entry) {
      if (key === "=") add(entry.anchor, value);
      if (key === "RFC") add(entry.anchor, `RFC${value}`);
      if (key === "display" && references.has(entry.anchor)) references.set(value, references.get(entry.anchor)!);
    }
  }
  for (const [, anchor = "", target = anchor] of text.matchAll(/\{\{[!?]([\w./-]+)(?:=([\w.-]+))?\}\}/g)) {
    add(anchor, target);
  }
  return references;
}
