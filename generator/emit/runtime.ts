import { readAssets } from "./assets.js";

/** A top-level declaration of the runtime, with its comments. */
interface Declaration {
  readonly name: string;
  readonly text: string;
}

/** What a module exports from the runtime, if it has it. */
export const PUBLIC_NAMES: readonly string[] = ["ParseError", "BudgetError", "budget"];

/** Matches comments, strings and property accesses only to pass over them; any other word is the group. */
const WORDS = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|(?<!\.)\.\w+|([A-Za-z_]\w*)/g;

let declarations: Map<string, Declaration> | undefined;

/** The formatter leaves a blank line between declarations, and indents all that is inside one. */
function loadDeclarations(): Map<string, Declaration> {
  declarations ??= new Map(
    [...readAssets("runtime").values()]
      .flatMap((file) => file.trimEnd().split(/\n\n(?=\S)/))
      .flatMap((text) => {
        const name = /^(?:export )?(?:const|let|function|class|interface|type) (\w+)/m.exec(text)?.[1];
        if (!name) return [];
        return [[name, { name, text: PUBLIC_NAMES.includes(name) ? text : text.replace(/^export /m, "") }] as const];
      }),
  );
  return declarations;
}

export function runtimeNames(): string[] {
  return [...loadDeclarations().keys()];
}

/**
 * The declarations that some generated functions call, as source to put beside them. The module's own type names come
 * first: a rule called `table` or `map` gets the plain name, and the runtime steps aside.
 */
export function runtimeSource(code: string, typeNames: ReadonlySet<string>): string {
  const all = loadDeclarations();
  const needed = new Set<string>();
  for (const { 1: word, index } of code.matchAll(WORDS)) {
    if (word && all.has(word) && code[index + word.length] === "(") needed.add(word);
  }
  for (const name of needed) {
    for (const [, word] of all.get(name)!.text.matchAll(WORDS)) if (word && all.has(word)) needed.add(word);
  }
  const source = [...all.values()].flatMap(({ name, text }) => (needed.has(name) ? text : [])).join("\n\n");
  return source.replace(WORDS, (match, word) => (word ? runtimeAlias(word, typeNames) : match));
}

/** What to call a name of the runtime, or a global one, in a module that has these types. */
export function runtimeAlias(name: string, typeNames: ReadonlySet<string>): string {
  if (!typeNames.has(name)) return name;
  if (loadDeclarations().has(name)) return `$${name}`;
  return name in globalThis || name === "Record" ? `globalThis.${name}` : name;
}
