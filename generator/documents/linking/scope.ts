import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import type { Definition } from "../../grammar/syntax/tree.js";
import { ByName } from "../definitions/by-name.js";
import type { GrammarFile } from "../definitions/file.js";

/** One file's namespace. */
export interface Scope {
  readonly file: GrammarFile;
  readonly entries: ByName<Entry>;
}

/** A rule while extensions and patches are being laid over it. */
export interface Entry {
  readonly name: string;
  readonly home: Scope;
  /** The `=` definition, then each `=/`. */
  parts: Part[];
  problems: readonly Diagnostic[];
  notes: readonly Diagnostic[];
}

export interface Part {
  readonly definition: Definition;
  /** Where the names in it are looked up. */
  readonly scope: Scope;
  /** An extension is a file's `=/` on a rule that it does not define. */
  readonly role: "definition" | "extension" | "patch";
  /** The rule as it was, for a patch that narrows it: `name = <any name except "end">`. */
  readonly former?: readonly Part[];
}

/** All the namespaces of one grammar. */
export interface Scopes {
  readonly main: Scope;
  readonly imports: readonly Scope[];
  readonly core: Scope;
  /** The rules that patches add, or give in place of prose. Every file can use them. */
  readonly supplied: ByName<Entry>;
}

/** The rules that a file defines with `=`. Its `=/` may belong to another file's rule, so they come later. */
export function scopeOf(file: GrammarFile): Scope {
  const scope: Scope = { file, entries: new ByName(file.rules.keyOf) };
  for (const [key, { base, problems, notes }] of file.rules) {
    if (!base) continue;
    const parts: Part[] = [{ definition: base, scope, role: "definition" }];
    scope.entries.set(key, { name: base.name, home: scope, parts, problems, notes });
  }
  return scope;
}
