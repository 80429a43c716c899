// Inputs come as many kinds of string, and looking a method up on each of them would cost more than its work.
// V8 sees through a bound method. A function that wraps one would use up the budget for inlining that a builder's other calls need.

const asFunction = <Name extends "charCodeAt" | "slice">(name: Name) =>
  Function.prototype.call.bind(String.prototype[name]) as (input: string, ...at: number[]) => ReturnType<string[Name]>;

export const codeAt: (input: string, at: number) => number = /* @__PURE__ */ asFunction("charCodeAt");

export const textAt: (input: string, start: number, end: number) => string = /* @__PURE__ */ asFunction("slice");
