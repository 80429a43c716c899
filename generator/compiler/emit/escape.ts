import { printable } from "../../grammar/syntax/report.js";
import { escapeUnit } from "../../support/text.js";

/** A string literal in plain ASCII. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/g, escapeUnit);
}

export function propertyKey(key: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : quote(key);
}

/** One line that can end neither kind of comment. */
export function commentLine(text: string): string {
  return printable(text.replaceAll("\t", " ")).replaceAll("*/", "*\\/");
}

/** ABNF as the lines of a Markdown code block, in a fence longer than any that it holds. */
export function fencedAbnf(abnf: string): string[] {
  let fence = "```";
  while (abnf.includes(fence)) fence += fence;
  return [
    `${fence}abnf`,
    ...abnf
      .trimEnd()
      .split("\n")
      .map((line) => commentLine(line).trimEnd()),
    fence,
  ];
}
