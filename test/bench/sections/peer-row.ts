// Times the row that its argument names, and prints the figures as JSON. `peers.ts` runs it once for each row.

import { isSuccess, race, warmUpLong } from "../measure.js";
import { PEERS, type Peer } from "../peers.js";
import { generatePublished, PUBLISHED } from "../published.js";

const WARM_UP_MS = 250;

const row = process.argv[2];
const { inputs, prepare = (text) => text, parse: parseByPeer, accepts = isSuccess }: Peer = PEERS[row];
const { is, parse } = await generatePublished(PUBLISHED[row]);
const jobs = inputs().map((text) => ({ text, prepared: prepare(text) }));

for (const { text, prepared } of jobs) {
  if (!is(text)) throw new Error(`the grammar rejects ${JSON.stringify(text)}`);
  if (!accepts(parseByPeer(prepared), text)) throw new Error(`the peer rejects ${JSON.stringify(text)}`);
}

const contenders = {
  is: (job) => is(job.text),
  parse: (job) => parse(job.text),
  peer: (job) => parseByPeer(job.prepared),
};
warmUpLong(jobs, contenders.parse, WARM_UP_MS);
warmUpLong(jobs, contenders.peer, WARM_UP_MS);
const length = jobs.reduce((sum, { text }) => sum + text.length, 0) / jobs.length;
console.log(JSON.stringify({ length, ...race(jobs, contenders) }));
