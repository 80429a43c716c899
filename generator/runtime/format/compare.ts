import { holdsOctets, octetString } from "../octets.js";
import { entriesOfMap } from "./queues.js";
import { holdsEntries, holdsMembers, holdsNoEntries, LEFT_OUT, WholeText } from "./settle.js";
import { type FieldFault, type FieldPath, type FormatTable, type FormatVariant, presentMembers } from "./table.js";

/** What a text must read back as. */
export interface Expectation {
  readonly whole: unknown;
  /** Those of the objects that `needsVariant` picked. */
  readonly variants: Map<unknown, FormatVariant>;
  /** For an object or a map with fields that read back in another form than they were given in, a copy that has that. */
  readonly standIns: Map<unknown, object>;
}

/** A value as it was given, and as it was read back. */
type ValuePair = readonly [given: unknown, read: unknown, path: FieldPath];

/** Whether comparing an object takes knowing its variant. Most do not, and so need not be remembered. */
export function needsVariant(variant: FormatVariant, hasValues: boolean): boolean {
  return !hasValues || !!variant.emptiable || !!variant.absentIfEmpty || !!variant.counts || holdsTextField(variant);
}

/** A `components` setting can call a field `text`. */
function holdsTextField(variant: FormatVariant): boolean {
  return variant.fields.includes("text") || (variant.covered?.includes("text") ?? false);
}

/**
 * The first field that was given one way and read back another.
 * It keeps one iterator for each level, so neither depth nor length costs more than that.
 */
export function firstDifference(
  table: FormatTable,
  { whole, variants, standIns }: Expectation,
  result: unknown,
): FieldFault | undefined {
  const levels: Iterator<ValuePair>[] = [[[whole, result, undefined] as const].values()];
  for (let level = levels[0]; level; level = levels[levels.length - 1]) {
    const pair = level.next();
    if (pair.done) {
      levels.pop();
      continue;
    }
    const [given, read, path] = pair.value;
    const text = table.asText(read);
    if (given === read || (text !== undefined && text === table.asText(given))) continue;
    if (areSameBytes(given, read) || (given instanceof WholeText && hasWholeText(table, read, given))) continue;
    const standIn = standIns.get(given);
    if (holdsEntries(read) && (given === undefined || Array.isArray(standIn) || holdsEntries(given))) {
      levels.push(pairedItems((standIn as unknown[]) ?? listOfEntries(given ?? LEFT_OUT), listOfEntries(read), path));
    } else if (Array.isArray(read) && (given === undefined || Array.isArray(given))) {
      levels.push(pairedItems((standIn as unknown[]) ?? given ?? [], read, path));
    } else if (text === undefined && holdsMembers(given) && holdsMembers(read) && !(given instanceof WholeText)) {
      levels.push(pairedMembers(table, variants.get(given), standIn ?? given, read, path).values());
    } else return { path, problem: "would not read back as it was given" };
  }
  return undefined;
}

function areSameBytes(given: unknown, read: unknown): boolean {
  if (typeof read !== "object" || !holdsOctets(read) || typeof given !== "object" || !holdsOctets(given)) return false;
  return octetString(given) === octetString(read);
}

function hasWholeText({ asText }: FormatTable, read: unknown, { text }: WholeText): boolean {
  return read !== undefined && (text === undefined || text === asText((read as { text?: unknown }).text ?? read));
}

const listOfEntries = (map: object): object[] => entriesOfMap(map).map(([key, value]) => ({ key, value }));

function* pairedItems(given: readonly unknown[], read: readonly unknown[], outer: FieldPath): Iterator<ValuePair> {
  for (let key = 0; key < Math.max(given.length, read.length); key++) {
    if (given[key] !== read[key]) yield [given[key] ?? undefined, read[key], { outer, key }];
  }
}

function pairedMembers(
  { positions }: FormatTable,
  variant: FormatVariant | undefined,
  given: object,
  read: object,
  outer: FieldPath,
): ValuePair[] {
  const [ours, theirs] = [presentMembers(given), presentMembers(read)];
  for (const key of variant?.absentIfEmpty ?? []) if (holdsNoEntries(ours.get(key))) ours.delete(key);
  const filledIn = [...(variant?.emptiable ?? []), ...(variant?.counts ?? []).map(({ key }) => key)];
  const isCompared = (key: string): boolean => {
    if (positions && (key === "start" || key === "end")) return false;
    if (key !== "text") return ours.has(key) || !filledIn.includes(key);
    if (variant) return holdsTextField(variant);
    // Either text with its position, or an object within another field's text.
    return theirs.size <= (positions ? 3 : 1);
  };
  // Text with a position is one field, and not an object.
  const pathOf = (key: string): FieldPath => (key === "text" && !variant ? outer : { outer, key });
  const keys = [...new Set([...theirs.keys(), ...ours.keys()])].filter(isCompared);
  return keys.map((key) => [ours.get(key), theirs.get(key), pathOf(key)]);
}
