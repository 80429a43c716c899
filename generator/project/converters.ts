// A module of converters is never run here: it may import the very module that is about to be generated.

import { posix } from "node:path";
import type TypeScript from "typescript";
import type { ConverterName } from "../compiler/compile/converters.js";
import { loadCompiler } from "../compiler/emit/javascript.js";
import { fail } from "../grammar/syntax/diagnostic.js";
import { type Draft, tidy, type Workspace } from "./drafts.js";

export interface ConverterModule {
  /** What the generated module imports it by. */
  readonly specifier: string;
  /** The converters that it exports. */
  readonly exported: readonly ConverterName[];
}

/** If the config's `include` copies the file, `copies` has it, and the generated module imports the copy. */
export function readConverters(
  convert: string,
  out: string,
  copies: readonly Draft[],
  workspace: Workspace,
): ConverterModule {
  if (!/\.[cm]?[jt]s$/.test(convert)) {
    fail({ code: "bad-config", message: `cannot import converters from ${convert}`, hint: "name a .ts or .js module" });
  }
  if (convert.endsWith("ts") && !out.endsWith("ts")) {
    fail({
      code: "bad-config",
      message: `${out} is JavaScript, so it cannot import converters from ${convert}`,
      hint: "generate a .ts module, or write the converters in JavaScript",
    });
  }
  const absolute = (path: string): string => tidy(workspace.resolve(path));
  const copy = copies.find(({ path, from }) => [path, from!].some((one) => absolute(one) === absolute(convert)));
  const path = posix.relative(posix.dirname(absolute(out)), absolute(copy?.path ?? convert));
  // TypeScript imports a module by the name that it will have as JavaScript.
  const name = path.replace(/ts$/, "js");
  return {
    specifier: name.startsWith("../") ? name : `./${name}`,
    exported: exportedConverters(copy?.from ?? convert, workspace),
  };
}

function exportedConverters(path: string, workspace: Workspace): ConverterName[] {
  const source = workspace.read(path);
  const { ts, compilerOptions } = loadCompiler();
  const fileName = tidy(workspace.resolve(path));
  const options = {
    ...compilerOptions,
    module: ts.ModuleKind.Preserve,
    lib: ["lib.es5.d.ts", "lib.es2020.bigint.d.ts"],
    types: [],
    allowJs: true,
  };
  const host = workspace.compilerHost(options);
  // The standard library is mostly comments, which say nothing of types.
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeInfo;
  const { readFile } = host;
  host.readFile = (name) => (name === fileName ? source.text : readFile(name));
  const program = ts.createProgram([fileName], options, host);
  const file = program.getSourceFile(fileName)!;
  const spanOf = (start: number, end: number) => ({ source, start, end });

  for (const { messageText, start, length } of program.getSyntacticDiagnostics(file)) {
    fail({
      code: "typescript",
      message: ts.flattenDiagnosticMessageText(messageText, " "),
      span: spanOf(start, start + length),
    });
  }
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(file);
  // What cannot be worked out yet, such as a function of the generated module, is taken for one.
  const isFunction = (type: TypeScript.Type): boolean =>
    type.getCallSignatures().length > 0 || (type.flags & ts.TypeFlags.Any) !== 0;
  const hasFunction = (type: TypeScript.Type, name: string): boolean => {
    const member = type.getProperty(name);
    return member !== undefined && isFunction(checker.getTypeOfSymbol(member));
  };
  // An object whose type depends on the generated module's, and so on itself, counts as `any`. Its literal still has members.
  const typeOf = (symbol: TypeScript.Symbol): TypeScript.Type => {
    const [type, declaration] = [checker.getTypeOfSymbol(symbol), symbol.valueDeclaration];
    const value = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
    const isCircular = type.flags & ts.TypeFlags.Any && value && ts.isObjectLiteralExpression(value);
    return isCircular ? checker.getTypeAtLocation(value) : type;
  };
  return (module ? checker.getExportsOfModule(module) : []).flatMap((exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    if (!(symbol.flags & ts.SymbolFlags.Value) && !checker.isUnknownSymbol(symbol)) return [];
    const type = typeOf(symbol);
    const isTwoWay = !isFunction(type);
    if (isTwoWay && !(hasFunction(type, "decode") && hasFunction(type, "encode"))) return [];
    const node = ts.getNameOfDeclaration(exported.declarations?.[0]);
    const isHere = node?.getSourceFile() === file;
    // Reading it makes a file that is only exported again an input to watch.
    if (node && !isHere) workspace.read(posix.relative(tidy(workspace.resolve(".")), node.getSourceFile().fileName));
    return { name: exported.name, isTwoWay, span: isHere ? spanOf(node.getStart(file), node.end) : undefined };
  });
}
