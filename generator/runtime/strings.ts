// Inputs come as many kinds of string, and looking a method up on each of them would cost more than its work.
// V8 inlines constants as small as these into any function, however large. It inlines only so much of anything longer.

const stringCodeAt: string["charCodeAt"] = /* @__PURE__ */ (() => String.prototype.charCodeAt)();

const stringSlice: string["slice"] = /* @__PURE__ */ (() => String.prototype.slice)();

export const codeAt = (input: string, at: number): number => stringCodeAt.call(input, at);

export const textAt = (input: string, start: number, end: number): string => stringSlice.call(input, start, end);
