import { ParseError } from "../../generator/runtime/error.js";
import { thrown } from "./generated.js";

/** All that a reader gives for some chunks: its values, then the offset of its error if it has one. */
export function drain(reader, chunks) {
  const found = [];
  const readAll = () => {
    for (let value = reader.read(); value !== undefined; value = reader.read()) found.push(value);
  };
  const error = thrown(() => {
    for (const chunk of chunks) {
      reader.push(chunk);
      readAll();
    }
    reader.end();
    readAll();
  });
  if (error && !(error instanceof ParseError)) throw error;
  return error ? [...found, error.offset] : found;
}
