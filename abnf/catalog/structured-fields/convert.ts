import type { DecimalFields, FlagFields, FlagInput, SfItem, SfItemInput } from "./parser.js";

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
  decode: ({ parameters }: FlagFields): SfItem => ({ value: true, parameters }),
  encode({ value, parameters }: SfItemInput): FlagInput {
    requireTrue(value);
    return { parameters };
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
