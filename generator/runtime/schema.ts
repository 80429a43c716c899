import { adviceOn, ParseError } from "./error.js";

/** A Standard Schema and a Standard JSON Schema, version 1 (standardschema.dev), from a string to a rule's result. */
export interface Schema<Value> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: "abnf2ts";
    readonly types?: { readonly input: string; readonly output: Value } | undefined;
    readonly validate: (
      input: unknown,
    ) =>
      | { readonly value: Value; readonly issues?: undefined }
      | { readonly issues: readonly { readonly message: string }[] };
    readonly jsonSchema: {
      readonly input: (options: { readonly target: string }) => Record<string, unknown>;
      /** @throws TypeError unless the result is the text itself. */
      readonly output: (options: { readonly target: string }) => Record<string, unknown>;
    };
  };
}

/** What has another meaning without the `u` flag, which OpenAPI 3.0 lacks. */
const NEEDS_UNICODE_FLAG = /\\u\{|\[\^|\\S/;

export function schemaOf<Value>(parse: (input: string) => Value, givesText: boolean, pattern?: string): Schema<Value> {
  const input = ({ target }: { readonly target: string }): Record<string, unknown> => {
    if (!["draft-2020-12", "draft-07", "openapi-3.0"].includes(target)) throw new TypeError(`Unknown target ${target}`);
    const fits = pattern && !(target === "openapi-3.0" && NEEDS_UNICODE_FLAG.test(pattern));
    return fits ? { type: "string", pattern } : { type: "string" };
  };
  const output: typeof input = (options) => {
    if (!givesText) throw new TypeError("Only the input has a JSON Schema");
    return input(options);
  };
  const validate: Schema<Value>["~standard"]["validate"] = (value) => {
    if (typeof value !== "string") return { issues: [{ message: "Expected a string" }] };
    try {
      return { value: parse(value) };
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      // Issues are often sent to clients or logged, so unlike an error they leave out even the character at fault.
      const { rule, offset, expectedWords, message } = error;
      return {
        issues: [
          { message: "cause" in error ? message : `Invalid ${rule} at offset ${offset}${adviceOn(expectedWords)}` },
        ],
      };
    }
  };
  return { "~standard": { version: 1, vendor: "abnf2ts", validate, jsonSchema: { input, output } } };
}
