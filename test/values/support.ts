import { compileParser } from "../../generator/compiler/emit/in-memory.js";
import { grammarOf } from "../support/generated.js";

export const parserOf = async (abnf: string, rule: string, values = {}, settings = {}) =>
  compileParser(await grammarOf(abnf), rule, { values, with: ["format"], ...settings });

export const bytes = (text: string) => new TextEncoder().encode(text);
