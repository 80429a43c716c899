import library from "email-addresses";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import { testFormat } from "./support.js";

const hostile = fc.string({ unit: fc.constantFrom(...'aa  "\\<>@,;:.()\té😀', "\r\n ", "\0"), maxLength: 6 });

describe.skipIf(!hasCorpus)("address-list", () => {
  const modules = testFormat("address-list");

  test("a hostile value comes back as it was, or is refused if no sender may write it", () => {
    const { formatAddressList, FormatError } = modules.lenient;
    const addresses = fc.constantFrom("a.b@c", '"a,\\"b"@[::1]', "é@é", "a@b, c@d", "a@b>", "a(b)@c");
    for (const [name, address] of fc.sample(fc.tuple(hostile, addresses), { seed: 1, numRuns: 400 })) {
      const value = [
        { name, address },
        { name, members: [{ address }, { name, address }] },
      ];
      const isSendable = !/[\n\0]/.test(name) && !/[ >(]/.test(address);
      if (isSendable) expect(modules.strict.parseAddressList(formatAddressList(value))).toEqual(value);
      else expect(() => formatAddressList(value)).toThrow(FormatError);
    }
  });

  test("it agrees with email-addresses, which drops the quotes that an address needs", () => {
    const address = fc.constantFrom("a@b", "a.b+c@d.e", '"a b"@c', "é@é.x", "a(c)@(d)b", "a@[1.2.3.4]", "a..b@c", "a@");
    const name = fc.constantFrom("", "Jo ", "Jo  Doe", '"Doe, \\"Jo\\"" ', "Zoë (x) ", "a@b ");
    const mailbox = fc.oneof(
      address,
      fc.tuple(name, address).map(([one, other]) => `${one}<${other}>`),
    );
    const group = fc.array(mailbox, { maxLength: 2 }).map((all) => `Team:${all.join(",")};`);
    const inputs = fc.array(fc.oneof(mailbox, group), { minLength: 1, maxLength: 2 }).map((all) => all.join(", "));
    const plain = ({ name, address, members, addresses = members }) =>
      addresses ? [name, addresses.map(plain)] : [name ?? null, address.replaceAll('"', "")];
    let accepted = 0;
    for (const input of fc.sample(inputs, { seed: 1, numRuns: 1000 })) {
      const ours = modules.lenient.tryParseAddressList(input);
      expect(ours?.map(plain), input).toEqual(library.parseAddressList({ input, rfc6532: true })?.map(plain));
      if (ours) accepted++;
    }
    expect(accepted).toBeGreaterThan(400);
  });
});
