import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Writable } from "node:stream";
import { terminalAdapter } from "../../adapters/terminal/adapter.ts";

/** The terminal adapter on streams, with the same user's side as the other platforms. */
export function startTerminal(clock, folder) {
  let input = new PassThrough();
  const output = new Writable({
    write(chunk, _encoding, done) {
      const printed = chunk.toString().trimEnd();
      const row = /\n(\[\d+\] .*)$/.exec(printed);
      const buttons = (row?.[1].split("  ") ?? []).map((choice) => ({
        id: /\d+/.exec(choice)[0],
        label: choice.replace(/^\[\d+\] /, ""),
      }));
      fake.sent.push({ user: 1, text: printed.slice(0, row?.index), buttons, pinged: [] });
      done();
    },
  });
  function type(line) {
    const before = fake.sent.length;
    input.write(`${line}\n`);
    return { answered: () => fake.sent.length > before };
  }
  const fake = {
    env: {},
    limit: Number.POSITIVE_INFINITY,
    sent: [],
    adapter() {
      input = new PassThrough();
      return terminalAdapter(input, output, clock, folder);
    },
    say: type,
    upload({ name, data }) {
      writeFileSync(join(folder, name), data);
      return type(`'${join(folder, name)}'`);
    },
    command: (name, rest) => type(`/${name} ${rest}`),
    press: (_card, id) => type(id),
    close: () => undefined,
  };
  return fake;
}
