// Runs the cases of one target. It tells `main.ts` of each before it begins, in case it never ends.

import { loadTarget } from "./target.js";

export type Report = { began: number } | { isAccepted: boolean } | { fault: string };

const tell = (report: Report) => new Promise((resolve) => process.send(report, resolve));

const [name, first] = process.argv.slice(2);
const { make, check } = await loadTarget(name);
for (let number = Number(first); process.connected; number++) {
  await tell({ began: number });
  try {
    await tell({ isAccepted: await check(make(number)) });
  } catch (error) {
    await tell({ fault: error.stack ?? String(error) });
  }
}
