// What generated code calls. A parser that is compiled in memory takes it from here, and a module gets a copy.

export { inputCopy, withBytes } from "./bytes.js";
export {
  append,
  complete,
  nextOffset,
  nextOption,
  openCursor,
  textFrom,
  textTo,
  withPosition,
} from "./cursor.js";
export { byteMismatchError, mismatchError, requireString } from "./error.js";
export {
  folded,
  folding,
  mismatchAsGiven,
  offsetAsGiven,
  UnfoldingMatcher,
  unfolded,
  unfoldedPrefix,
} from "./folding.js";
export { converting, textOfFields, withoutConverters } from "./format/format.js";
export { inTurn } from "./format/settle.js";
export { octetsAsText, stringAsText } from "./format/table.js";
export { generalAccepts, generalDerives, generalMismatch } from "./general/engine.js";
export { GeneralMatcher } from "./general/matcher.js";
export { nested, openNestingCursor } from "./nesting.js";
export {
  holdsOctets,
  octetString,
  octetsFrom,
  octetsOf,
  octetsOfString,
  octetsTo,
  toOctets,
  withOctets,
} from "./octets.js";
export {
  byteSet,
  cellBeyondAscii,
  characterSet,
  completeIfWhole,
  completeIfWholeAndValid,
  predict,
  stuck,
  textEnd,
} from "./prediction.js";
export { matcherLongest, octetLongest, prefixOf, prefixUnlessRefused, requireStart } from "./prefix.js";
export { completeOrRefusal, completeOrThrow, completeOrUndefined, Refusal, refuse } from "./refusal.js";
export { schemaOf } from "./schema.js";
export { shortcutAccepts, shortcutGroups } from "./shortcut.js";
export { ChunkReader } from "./stream.js";
export { codeAt, textAt } from "./strings.js";
export { brackets } from "./table/brackets.js";
export { counts } from "./table/counts.js";
export { dfaAccepts } from "./table/dfa.js";
export { tableAccepts, tableDerives, tableMismatch } from "./table/engine.js";
export { tableLongest } from "./table/longest.js";
export { TableMatcher } from "./table/matcher.js";
export { dfaLongest, dfaMismatch } from "./table/plain.js";
export { takeEncoded } from "./table/scan.js";
export { utf8 } from "./utf8.js";
export * from "./values/base64.js";
export * from "./values/maps.js";
export * from "./values/numbers.js";
export * from "./values/quotes.js";
export * from "./values/text.js";
export { completionOf } from "./words/completion.js";
export { wordsOfReaders } from "./words/followers.js";
export { begunKeyword, withExpectedWords, withWordsAsGiven, wordsInRow } from "./words/vocabulary.js";
