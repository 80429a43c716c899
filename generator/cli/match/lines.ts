import type { Readable } from "node:stream";
import { fail } from "../../syntax/diagnostic.js";
import { LARGEST_FILE } from "../files.js";

/** The lines of a stream, in batches as they arrive. They end in LF or CRLF: a lone CR is part of its line. */
export async function* readLines(stream: Readable, asOctets: boolean): AsyncGenerator<(string | Uint8Array)[]> {
  const finish = (line: string): string | Uint8Array => {
    const text = line.endsWith("\r") ? line.slice(0, -1) : line;
    return asOctets ? Buffer.from(text, "latin1") : text;
  };
  let rest: string | undefined;
  for await (const chunk of stream.setEncoding(asOctets ? "latin1" : "utf8")) {
    const lines: string[] = chunk.split("\n");
    lines[0] = rest === undefined ? lines[0]!.replace(/^\uFEFF/, "") : rest + lines[0];
    rest = lines.pop()!;
    if (rest.length > LARGEST_FILE) {
      fail({ code: "limit", message: `a line is longer than the limit of ${LARGEST_FILE / 2 ** 20} MB` });
    }
    yield lines.map(finish);
  }
  if (rest) yield [finish(rest)];
}
