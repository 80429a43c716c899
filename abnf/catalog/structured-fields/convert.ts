import type { DecimalFields, FlagFields, InnerListFields, ListFields, SfItemFields } from "./parser.js";

type Sparse<Fields extends FlagFields> = Omit<Fields, "parameters"> & Partial<FlagFields>;

type Given = Sparse<SfItemFields> | Sparse<InnerListFields>;

export const list = {
  decode: ({ members }: ListFields): ListFields["members"] => members,
  encode: (members: readonly Given[]): { members: readonly Given[] } => ({ members }),
};

/** Most members have no parameters, and a `Map` is costly to make, so those have none. An empty one is the same. */
const withoutEmptyMap = <Member extends Partial<FlagFields>>(member: Member): Member =>
  member.parameters?.size === 0 ? { ...member, parameters: undefined } : member;

export const item = {
  decode: (fields: SfItemFields): SfItemFields => fields,
  encode: (fields: Sparse<SfItemFields>): Sparse<SfItemFields> => withoutEmptyMap(fields),
};

export const sfItem = {
  decode: (fields: SfItemFields): SfItemFields => fields,
  encode: (fields: Sparse<SfItemFields>): Sparse<SfItemFields> => withoutEmptyMap(fields),
};

export const innerList = {
  decode: (fields: InnerListFields): InnerListFields => fields,
  encode: (fields: Sparse<InnerListFields>): Sparse<InnerListFields> => withoutEmptyMap(fields),
};

export const sfBoolean = {
  decode: (text: string): boolean => text === "?1",
  encode(value: boolean): string {
    if (typeof value !== "boolean") throw new TypeError("it is no boolean");
    return value ? "?1" : "?0";
  },
};

/** What an encoder throws for is left to the grammar's next alternative. */
function requireTrue(value: unknown): void {
  if (value !== true) throw new TypeError("only true can be left out");
}

export const implied = {
  decode: (_: string): true => true,
  encode(value: true): string {
    requireTrue(value);
    return "";
  },
};

export const flag = {
  decode: ({ parameters }: FlagFields): SfItemFields => ({ value: true, parameters }),
  encode({ value, parameters }: Sparse<SfItemFields>): FlagFields {
    requireTrue(value);
    return withoutEmptyMap({ parameters });
  },
};

/** There is no negative zero. Writing rounds to three places, and a tie to the even digit (RFC 9651, 4.1.5). */
export const decimal = {
  decode: ({ decimal }: DecimalFields): DecimalFields => ({ decimal: decimal + 0 }),
  encode({ decimal }: DecimalFields): DecimalFields {
    if (typeof decimal !== "number") throw new TypeError("it is no decimal");
    const thousandths = Math.round(decimal * 1000);
    const isOddTie = thousandths % 2 !== 0 && decimal === (thousandths - 0.5) / 1000;
    return { decimal: (isOddTie ? thousandths - 1 : thousandths) / 1000 + 0 };
  },
};
