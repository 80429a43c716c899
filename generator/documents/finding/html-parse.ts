import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from "parse5";
import type { Source } from "../../grammar/syntax/source.js";
import { Printout } from "./printout.js";
import { checkDepth, checkMarkup, checkPieces } from "./size.js";

export type Element = DefaultTreeAdapterTypes.Element;
type TextNode = DefaultTreeAdapterTypes.TextNode;

/** What a reader does not see, or sees struck out. */
const UNSEEN = /^(script|style|del|s|strike|svg)$/;
const PERMALINK = /\b(pilcrow|self-link)\b/;

/** Parses `text`, which is the source's text or that with parts of it blanked, and gives its `<html>` element. */
export function parseHtml(source: Source, text: string): Element {
  checkMarkup(source);
  // The parser's time grows with the square of the depth, and it opens elements of its own to mend bad nesting.
  let depth = 0;
  let opened = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      checkDepth(source, ++depth);
      checkPieces(source, ++opened, "elements");
    },
    onItemPop: () => void depth--,
  };
  const { childNodes } = parse(text.replace(/^\uFEFF/, " "), { sourceCodeLocationInfo: true, treeAdapter });
  return childNodes.find(defaultTreeAdapter.isElementNode)!;
}

export const attributeOf = (element: Element, name: string): string | undefined =>
  element.attrs.find((attribute) => attribute.name === name)?.value;

export const childrenOf = (element: Element): Element[] => element.childNodes.filter(defaultTreeAdapter.isElementNode);

export const isSeen = (element: Element): boolean =>
  !UNSEEN.test(element.tagName) && !PERMALINK.test(attributeOf(element, "class") ?? "");

/** The element and all those in it, in the document's order. */
export function elementsOf(element: Element, found: Element[] = []): Element[] {
  found.push(element);
  for (const child of childrenOf(element)) if (isSeen(child)) elementsOf(child, found);
  return found;
}

/** The text nodes and line breaks that a reader sees. */
function contentOf(element: Element, found: (TextNode | Element)[] = []): (TextNode | Element)[] {
  for (const node of element.childNodes) {
    if (defaultTreeAdapter.isTextNode(node) || node.nodeName === "br") found.push(node as TextNode | Element);
    else if (defaultTreeAdapter.isElementNode(node) && isSeen(node)) contentOf(node, found);
  }
  return found;
}

/** Its text, on one line. */
export const wordsOf = (element: Element): string =>
  contentOf(element)
    .map((node) => ("value" in node ? node.value : " "))
    .join("")
    .replace(/\s+/g, " ")
    .trim();

/** The text of these elements, each from a new line. */
export function print(elements: readonly Element[], source: Source): Printout {
  const printout = new Printout(source);
  for (const element of elements) {
    for (const node of contentOf(element)) {
      if ("value" in node) printText(node, source.text, printout);
      else printout.insert("\n", node.sourceCodeLocation?.startOffset ?? 0);
    }
    printout.insert("\n", element.sourceCodeLocation?.endTag?.startOffset ?? 0);
  }
  return printout;
}

/** The parser tells only where a text starts. Its characters follow from there, each entity as one. */
function printText({ value, sourceCodeLocation }: TextNode, text: string, printout: Printout): void {
  let at = sourceCodeLocation?.startOffset ?? 0;
  for (let index = 0; index < value.length; index++) {
    const char = value[index]!;
    // The line end straight after `<pre>` is no part of its text.
    if (index === 0 && char !== "\n") at += /^\r?\n?/.exec(text.slice(at, at + 2))![0].length;
    printout.insert(char, at);
    const markup = /^(&#?\w+;|\r\n)/.exec(text.slice(at, at + 40))?.[0];
    at += markup && !value.startsWith(markup, index) ? markup.length : 1;
  }
}
