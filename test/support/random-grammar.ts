// Small random grammars as ABNF text, with inputs for them. The alphabet is tiny so that alternatives overlap.

import fc from "fast-check";

/** Which rules may refer back: none, only between brackets, or any (left-recursive, cyclic, nullable). */
export type Recursion = "none" | "brackets" | "any";

export interface GrammarCase {
  /** Rules r0, r1 and so on. The start rule is r0. */
  abnf: string;
  inputs: string[];
  /** The same grammar with more parentheses, and with some of its groups as rules g0, g1 and so on. */
  regrouped: string;
  renamed: string;
}

type Terminal = { kind: "terminal"; abnf: string; matches: string[] };

type Node =
  | Terminal
  | { kind: "sequence" | "choice"; items: Node[] }
  | { kind: "repeat"; min: number; max: number; item: Node }
  | { kind: "reference"; rule: number };

const MAX_RULES = 4;
const MAX_INPUT_LENGTH = 16;

/** With any recursion, the reference takes the cube of the length, times the subsets of the rules. */
const MAX_LENGTH_WITH_ANY_RECURSION = 10;

const terminal = (abnf: string, ...matches: string[]): Terminal => ({ kind: "terminal", abnf, matches });

const weighted = <T>(...options: [weight: number, arbitrary: fc.Arbitrary<T>][]) =>
  fc.oneof(...options.map(([weight, arbitrary]) => ({ weight, arbitrary })));

// Letters, punctuation and blanks, spelled and in classes, so that readings differ in how they treat tokens.
const terminals = weighted(
  [8, fc.constantFrom(terminal('"a"', "a"), terminal('"b"', "b"), terminal('"c"', "c", "C"))],
  [4, fc.constantFrom(terminal('";"', ";"), terminal('";"', ";"), terminal('"a;"', "a;"), terminal('" "', " "))],
  [
    6,
    fc.constantFrom(
      terminal('""', ""),
      terminal('"ab"', "ab", "Ab"),
      terminal('%s"aa"', "aa"),
      terminal("%x61-62", "a", "b"),
      terminal("%x61-63", "a", "b", "c"),
      terminal("%x20-61", "a", ";", " "),
    ),
  ],
  [
    6,
    fc.constantFrom(
      terminal("(1*%x61-63)", "a", "ab", "aa", "c"),
      terminal("(*%x61-62)", "", "", "a", "ab"),
      terminal('(*(%x61-63 / ";"))', "", ";", "a;", "ab", "b;a"),
      terminal('(*(";" *%x61-62))', "", ";", ";a;", ";ab"),
    ),
  ],
  [
    1,
    fc.constantFrom(
      terminal("%xE9", "é"),
      terminal("%x1F600", "😀"),
      terminal("%x20AC-1F600", "€", "😀", "\ud83d"),
      terminal("%x62-10FFFF", "b", "é", "😁"),
    ),
  ],
);

const characters = weighted(
  [8, fc.constantFrom("a", "b", "c", ";")],
  [2, fc.constantFrom(" ", "(", ")", "[", "]", "A")],
  [1, fc.constantFrom("é", "€", "😀", "😁", "\ud83d", "\ude00")],
);

const bounds = weighted<[number, number]>(
  [3, fc.constantFrom([0, Infinity], [0, 1], [1, Infinity])],
  [1, fc.constantFrom([2, 2], [0, 2], [1, 3], [2, 4], [2, Infinity], [3, 3], [0, 0])],
);

const references = (min: number, max: number) =>
  fc.integer({ min, max }).map((rule): Node => ({ kind: "reference", rule }));

function expressions(leaves: fc.Arbitrary<Node>, depth: number): fc.Arbitrary<Node> {
  if (depth === 0) return leaves;
  const inner = expressions(leaves, depth - 1);
  const items = fc.array(inner, { minLength: 2, maxLength: 3 });
  return weighted<Node>(
    [depth < 3 ? 4 : 1, leaves],
    [3, items.map((items) => ({ kind: "sequence", items }))],
    [3, items.map((items) => ({ kind: "choice", items }))],
    [3, fc.tuple(bounds, inner).map(([[min, max], item]) => ({ kind: "repeat", min, max, item }))],
  );
}

/** Any rule between brackets. At times they are letters, so that they can be mistaken for other text. */
function bracketed(count: number): fc.Arbitrary<Node> {
  const pairs = fc.constantFrom("()", "()", "()", "[]", "(]", "ab");
  const inside = expressions(weighted<Node>([1, terminals], [4, references(0, count - 1)]), 1);
  return fc.tuple(pairs, inside).map(([[open, close], item]) => ({
    kind: "sequence",
    items: [terminal(`"${open}"`, open), item, terminal(`"${close}"`, close)],
  }));
}

function bodies(recursion: Recursion, rule: number, count: number): fc.Arbitrary<Node> {
  const later = rule + 1 < count ? references(rule + 1, count - 1) : terminals;
  const back = { none: later, brackets: bracketed(count), any: references(0, count - 1) }[recursion];
  const body = expressions(weighted<Node>([4, terminals], [2, later], [2, back]), rule === 0 ? 3 : 2);
  if (recursion === "none") return body;
  // Without a way out, too many recursive rules would match nothing.
  const withExit = fc
    .tuple(body, terminals, fc.boolean())
    .map(([main, exit, exitFirst]): Node => ({ kind: "choice", items: exitFirst ? [exit, main] : [main, exit] }));
  if (recursion === "brackets") return fc.oneof(body, withExit);
  const itself: Node = { kind: "reference", rule };
  const operation = terminals.map((operator): Node => ({ kind: "sequence", items: [itself, operator, itself] }));
  const expression = fc
    .array(fc.oneof(operation, terminals, later), { minLength: 2, maxLength: 4 })
    .map((items): Node => ({ kind: "choice", items }));
  return weighted([2, body], [2, withExit], [1, expression]);
}

function print(node: Node): string {
  const grouped = (item: Node) =>
    item.kind === "terminal" || item.kind === "reference" ? print(item) : `(${print(item)})`;
  switch (node.kind) {
    case "terminal":
      return node.abnf;
    case "reference":
      return `r${node.rule}`;
    case "sequence":
      return node.items.map(grouped).join(" ");
    case "choice":
      return node.items.map(grouped).join(" / ");
    case "repeat":
      if (node.min === 0 && node.max === 1) return `[${print(node.item)}]`;
      if (node.min === node.max) return `${node.min}${grouped(node.item)}`;
      return `${node.min || ""}*${node.max === Infinity ? "" : node.max}${grouped(node.item)}`;
  }
}

const printRules = (rules: Node[]) => rules.map((body, rule) => `r${rule} = ${print(body)}\n`).join("");

/** Replaces the parts of each node, innermost first. */
function rewrite(node: Node, change: (node: Node) => Node): Node {
  if (node.kind === "repeat") return change({ ...node, item: rewrite(node.item, change) });
  return change("items" in node ? { ...node, items: node.items.map((item) => rewrite(item, change)) } : node);
}

/** Puts the first two of three items in a group of their own, and takes the parentheses off a group that needs none. */
function regroup(node: Node): Node {
  if (!("items" in node)) return node;
  const [first, second, ...rest] = node.items;
  if (rest.length) return { ...node, items: [{ kind: node.kind, items: [first, second] }, ...rest] };
  return { ...node, items: node.items.flatMap((item) => (item.kind === node.kind ? item.items : item)) };
}

/** Makes a rule of every other group or terminal. */
function printRenamed(rules: Node[]): string {
  const groups: string[] = [];
  let met = 0;
  const name = (node: Node): Node =>
    met++ % 2 ? node : terminal(`g${groups.push(`g${groups.length} = ${print(node)}\n`) - 1}`);
  return printRules(rules.map((body) => rewrite(body, name))) + groups.join("");
}

/** Walks the grammar as the dice say. Where a walk runs too deep or long it is cut short, and may not match. */
function derive(rules: Node[], dice: number[]): string {
  let rolls = 0;
  let fuel = 40;
  const roll = (sides: number) => dice[rolls++ % dice.length] % sides;
  function walk(node: Node): string {
    switch (node.kind) {
      case "terminal":
        return node.matches[roll(node.matches.length)];
      case "reference":
        return fuel-- > 0 ? walk(rules[node.rule]) : "";
      case "sequence":
        return node.items.map(walk).join("");
      case "choice":
        return walk(node.items[roll(node.items.length)]);
      case "repeat":
        return Array.from({ length: Math.min(node.min + roll(3), node.max) }, () => walk(node.item)).join("");
    }
  }
  return [...walk(rules[0])].slice(0, MAX_INPUT_LENGTH).join("");
}

/** Each recipe makes one input from the rules: most derive it, some then edit it, and a few ignore the grammar. */
function recipes(): fc.Arbitrary<(rules: Node[]) => string> {
  const dice = fc.noBias(fc.array(fc.nat(11), { minLength: 13, maxLength: 13 }));
  const derived = dice.map((dice) => (rules: Node[]) => derive(rules, dice));
  const edited = fc
    .tuple(derived, fc.nat(MAX_INPUT_LENGTH), fc.nat(1), fc.array(characters, { maxLength: 1 }))
    .map(([make, at, removed, added]) => (rules: Node[]) => {
      const text = [...make(rules)];
      return text.toSpliced(at % (text.length + 1), removed, ...added).join("");
    });
  const random = fc.array(characters, { maxLength: 6 }).map((text) => () => text.join(""));
  return weighted([6, derived], [3, edited], [1, random]);
}

export function grammarCases(recursion: Recursion, inputCount = 12): fc.Arbitrary<GrammarCase> {
  const grammarsOf = (count: number) =>
    fc.tuple(...Array.from({ length: count }, (_, rule) => bodies(recursion, rule, count)));
  const grammars = fc.oneof(...Array.from({ length: MAX_RULES }, (_, index) => grammarsOf(index + 1)));
  const inputs = fc.array(recipes(), { minLength: inputCount, maxLength: inputCount });
  const longest = recursion === "any" ? MAX_LENGTH_WITH_ANY_RECURSION : Infinity;
  return fc.tuple(grammars, inputs).map(([rules, makers]) => ({
    abnf: printRules(rules),
    regrouped: printRules(rules.map((body) => rewrite(body, regroup))),
    renamed: printRenamed(rules),
    inputs: [...new Set(makers.map((make) => [...make(rules)].slice(0, longest).join("")))],
  }));
}
