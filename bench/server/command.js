// The command line that both benchmarks share: parts by name, and flags that take a number.

import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";

/** @param {Error} error */
function fail(error) {
  console.error(`The benchmark failed: ${error.message}`);
  process.exit(1);
}

process.on("uncaughtException", fail);
// Leaving through `exit` is what ends the servers and removes their files.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(130));

/** The commit given with `--against`, or "colyseus". It runs beside the working tree. */
export let against = "";

/** @template {string} Flag
 * @param {string} usage
 * @param {Record<Flag, [fallback: number, meaning: string]>} flags
 * @param {Record<string, (options: Record<Flag, number>) => Promise<void>>} parts
 * @param {string[]} usualParts */
export async function run(usage, flags, parts, usualParts) {
  const names = /** @type {Flag[]} */ (Object.keys(flags));
  const { values, positionals } = parseArgs({
    options: {
      ...Object.fromEntries(names.map((name) => [name, { type: "string" }])),
      against: { type: "string" },
      help: { type: "boolean" },
    },
    allowPositionals: true,
  });
  const given = /** @type {Record<string, unknown>} */ (values);
  if (given.help) {
    console.log(usage);
    for (const name of names) {
      const [fallback, meaning] = flags[name];
      console.log(`  --${name.padEnd(9)}${meaning}${fallback ? ` (${fallback})` : ""}`);
    }
    console.log("  --against  a commit of Throwdown to compare with, or colyseus");
    return;
  }
  against = String(given.against ?? "");
  const options = /** @type {Record<Flag, number>} */ ({});
  for (const name of names) {
    options[name] = Number(given[name] ?? flags[name][0]);
    if (name in given && !(Number.isInteger(options[name]) && options[name] > 0)) {
      throw new Error(`--${name} takes a whole number above 0.`);
    }
  }
  const unknown = positionals.find((name) => !Object.hasOwn(parts, name));
  if (unknown) throw new Error(`No part is called ${unknown}. Try --help.`);

  const machine = `${cpus().length} cores of ${cpus()[0].model}`;
  console.log(`${machine}, Node ${process.version}, load average ${loadavg()[0]} at the start`);
  for (const name of positionals.length ? positionals : usualParts) await parts[name](options);
}
