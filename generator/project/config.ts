import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import type { core } from "zod";
import { type Diagnostic, DiagnosticError, fail } from "../grammar/syntax/diagnostic.js";
import type { Source, Span } from "../grammar/syntax/source.js";
import { type Config, configSchema } from "./schema.js";

/** Deeper JSON is refused before anything recurses over it. */
const DEEPEST = 64;

function treeOf({ text }: Source, errors: ParseError[] = []): Node | undefined {
  return parseTree(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true });
}

/** Finds where settings stand in a config that is known to be valid. */
export function locateSettings(source: Source): (path: readonly PropertyKey[]) => Span {
  const tree = treeOf(source)!;
  return (path) => {
    const { offset, length } = nearestNode(tree, path);
    return { source, start: offset, end: offset + length };
  };
}

/** Reads `abnf2ts.config.json`. Comments and trailing commas are allowed, as in `tsconfig.json`. */
export function parseConfig(source: Source): Config {
  const spanOf = ({ offset, length }: { offset: number; length: number }): Span => ({
    source,
    start: offset,
    end: offset + length,
  });
  requireShallow(source);
  const errors: ParseError[] = [];
  const tree = treeOf(source, errors);
  if (errors[0] || !tree) {
    const cause = errors[0] ? inWords(printParseErrorCode(errors[0].error)) : "it is empty";
    fail({
      code: "bad-config",
      message: `the config is not valid JSON: ${cause}`,
      span: spanOf(errors[0] ?? { offset: 0, length: 0 }),
    });
  }
  const lost = findLostKey(tree);
  if (lost) {
    fail({
      code: "bad-config",
      message: `the key "${lost.value}" ${lost.value === "__proto__" ? "cannot be used" : "stands twice"}`,
      span: spanOf(lost),
    });
  }
  const result = configSchema.safeParse(getNodeValue(tree));
  if (result.success) return result.data;
  throw new DiagnosticError(
    result.error.issues.map((issue): Diagnostic => {
      const { path, message } = innermost(issue);
      const where = path.map(accessorOf).join("").slice(1);
      return {
        severity: "error",
        code: "bad-config",
        message: `${where || "the config"}: ${message}`,
        span: spanOf(nearestNode(tree, path)),
      };
    }),
  );
}

const inWords = (camelCase: string): string => camelCase.replace(/\B[A-Z]/g, " $&").toLowerCase();

const accessorOf = (key: PropertyKey): string => (typeof key === "number" ? `[${key}]` : `.${String(key)}`);

/** Of a union's failed branches, one that got further into the value says more than the union does. */
function innermost(issue: core.$ZodIssue): { path: PropertyKey[]; message: string } {
  if (issue.code === "unrecognized_keys") {
    return { path: [...issue.path, issue.keys[0]!], message: "there is no such setting" };
  }
  const deeper = issue.code === "invalid_union" && issue.errors.flat().find(({ path }) => path.length > 0);
  const inner = deeper ? innermost(deeper) : { path: [], message: issue.message.replace(/^Invalid input: /, "") };
  return { path: [...issue.path, ...inner.path], message: inner.message };
}

function nearestNode(tree: Node, path: readonly PropertyKey[]): Node {
  const node = findNodeAtLocation(tree, path as (string | number)[]);
  if (!node) return nearestNode(tree, path.slice(0, -1));
  return node.parent?.type === "property" ? node.parent : node;
}

/** One whose value would vanish without a word. */
function findLostKey(node: Node): Node | undefined {
  const seen = new Set<string>();
  for (const child of node.children ?? []) {
    const key = child.type === "property" ? child.children![0]! : undefined;
    if (key && (seen.has(key.value) || key.value === "__proto__")) return key;
    if (key) seen.add(key.value);
    const inner = findLostKey(child);
    if (inner) return inner;
  }
  return undefined;
}

function requireShallow(source: Source): void {
  const scanner = createScanner(source.text, true);
  for (let depth = 0; scanner.getPosition() < source.text.length; ) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    const token = source.text[start];
    if (token === "[" || token === "{") depth++;
    else if (depth > 0 && (token === "]" || token === "}")) depth--;
    if (depth > DEEPEST) {
      fail({
        code: "limit",
        message: `the config nests more than ${DEEPEST} deep`,
        span: { source, start, end: start + 1 },
      });
    }
  }
}
