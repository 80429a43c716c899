// Cuts the runtime into its declarations, with TypeScript's parser. That is slow to load, so `npm run build` replaces
// this module in `dist/` by one that only returns the result.

import { posix } from "node:path";
import type TypeScript from "typescript";
import { readAssets } from "../../support/assets.js";
import { loadTypeScript } from "./typescript.js";

/** A top-level declaration of the runtime. */
export interface Declaration {
  readonly name: string;
  readonly comment: string;
  /** Its code without `export`, as pieces of text with an identifier between each and the next. */
  readonly pieces: readonly string[];
}

/** Each file's come after those of the files that it imports, which is the order that they would be run in. */
export function readDeclarations(): Declaration[] {
  const files = readAssets("runtime");
  const visited = new Set<string>();
  const declarationsFrom = (file: string): Declaration[] => {
    if (visited.has(file)) return [];
    visited.add(file);
    const text = files.get(file)!;
    const imports = loadTypeScript()
      .preProcessFile(text)
      .importedFiles.filter(({ pos }) => !text.startsWith("import type ", text.lastIndexOf("import ", pos)))
      .map(({ fileName }) => posix.join(posix.dirname(file), fileName).replace(/\.js$/, ".ts"));
    return [...imports.flatMap(declarationsFrom), ...declarationsIn(file, text)];
  };
  return [...files.keys()].flatMap(declarationsFrom);
}

export function declarationsIn(file: string, text: string): Declaration[] {
  const ts = loadTypeScript();
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);

  /** Those that can refer to another declaration, which the name of a property cannot. */
  const identifiersIn = (node: TypeScript.Node, found: TypeScript.Identifier[] = []): TypeScript.Identifier[] => {
    const isName = (node.parent as TypeScript.NamedDeclaration).name === node;
    const isProperty = [ts.isPropertyAccessExpression, ts.isPropertyAssignment, ts.isClassElement, ts.isTypeElement];
    if (ts.isIdentifier(node) && !(isName && isProperty.some((is) => is(node.parent)))) found.push(node);
    node.forEachChild((child) => void identifiersIn(child, found));
    return found;
  };

  return source.statements.flatMap((statement) => {
    if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)) return [];
    const variables = ts.isVariableStatement(statement) ? statement.declarationList.declarations : undefined;
    const { name } = (variables?.length === 1 ? variables[0] : statement) as TypeScript.NamedDeclaration;
    if (!name || !ts.isIdentifier(name)) throw new Error(`each statement of ${file} must declare one name`);
    const modifiers = ts.canHaveModifiers(statement) ? ts.getModifiers(statement) : undefined;
    let at = modifiers?.[0]?.kind === ts.SyntaxKind.ExportKeyword ? modifiers[0].end + 1 : statement.getStart();
    const pieces: string[] = [];
    for (const identifier of identifiersIn(statement)) {
      pieces.push(text.slice(at, identifier.getStart()), identifier.text);
      at = identifier.end;
    }
    const comment = text.slice(statement.pos, statement.getStart()).trimStart();
    return { name: name.text, comment, pieces: [...pieces, text.slice(at, statement.end)] };
  });
}
