// The two servers as processes on loopback, and what Linux accounts to them.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ColyseusClient, ThrowdownClient } from "./clients.js";

/** @import { ChildProcess } from "node:child_process" */
/** @typedef {Throwdown | Colyseus} Server */

const REPO = join(import.meta.dirname, "../..");
const BIN = join(REPO, ".venv/bin");
const TMPFS = 0x01021994;
const ANSWER_SECONDS = 30;
const NO_LIMITS = ["--rate-limit", "0", "--max-per-address", "0", "--max-connections", "0"];

const scratch = fs.mkdtempSync(join(tmpdir(), "throwdown-bench-"));
/** @type {Set<ChildProcess>} */
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  fs.rmSync(scratch, { recursive: true, maxRetries: 5 });
});

/** @param {string} command @param {string[]} args @param {number | "inherit"} output */
function launch(command, args, output) {
  // No THROWDOWN_* setting of the caller's reaches the server.
  const env = { PATH: process.env.PATH, TMPDIR: scratch, NODE_ENV: "production" };
  const child = spawn(command, args, { env, stdio: ["ignore", output, output] });
  children.add(child);
  return child.on("exit", () => children.delete(child));
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}

/** Python's arguments for running `throwdown` as it was at a commit. @param {string} commit */
function checkOut(commit) {
  const root = fs.mkdtempSync(join(scratch, "commit-"));
  const input = execFileSync("git", ["archive", "--prefix=throwdown/", commit], {
    cwd: REPO,
    maxBuffer: 2 ** 30,
  });
  execFileSync("tar", ["-xC", root], { input });
  const main = "from throwdown.cli.main import main; main()";
  return ["-c", `import sys; sys.path.insert(0, ${JSON.stringify(root)}); ${main}`];
}

class Process {
  folder = fs.mkdtempSync(join(scratch, "server-"));
  port = 0;
  pid = 0;
  /** From launch to the first HTTP answer. */
  startMs = 0;
  /** @type {ChildProcess | undefined} */ #child;

  /** @param {string} command @param {(port: string) => string[]} args */
  async launch(command, args) {
    this.port ||= await freePort();
    const log = join(this.folder, "log");
    const began = performance.now();
    const child = launch(command, args(String(this.port)), fs.openSync(log, "a"));
    this.#child = child;
    this.pid = child.pid ?? 0;
    while (!(await fetch(`http://127.0.0.1:${this.port}/healthz`).catch(() => null))) {
      if (!children.has(child)) throw new Error(`${command} ended:\n${fs.readFileSync(log)}`);
      await sleep(10);
    }
    this.startMs = performance.now() - began;
    return this;
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal = "SIGKILL") {
    if (this.#child?.kill(signal)) await once(this.#child, "exit");
  }

  /** User and system time. Both servers keep their threads, so no ended one is missed. */
  cpuMs() {
    const threads = fs.readdirSync(`/proc/${this.pid}/task`);
    const nanoseconds = threads.map((id) => this.#number(`task/${id}/schedstat`, /^(\d+)/));
    return nanoseconds.reduce((sum, each) => sum + each) / 1e6;
  }

  rssBytes() {
    return this.#number("smaps_rollup", /^Rss:\s+(\d+)/m) * 1024;
  }

  /** @param {string} file @param {RegExp} pattern */
  #number(file, pattern) {
    return Number(pattern.exec(fs.readFileSync(`/proc/${this.pid}/${file}`, "utf8"))?.[1]);
  }
}

export class Throwdown extends Process {
  db = join(this.folder, "lobby.db");

  /** @param {string} [commit] an earlier one to run, in place of the working tree */
  constructor(commit) {
    super();
    this.name = commit ?? "Throwdown";
    this.program = commit ? checkOut(commit) : [join(BIN, "throwdown")];
  }

  /** @param {number} clock */
  start(clock = 30) {
    if (fs.statfsSync(scratch).type === TMPFS) {
      throw new Error(`${tmpdir()} is in memory. Set TMPDIR to a folder on a disk.`);
    }
    const flags = ["--db", this.db, "--round-clock", String(clock), ...NO_LIMITS];
    const serve = [...this.program, "serve", ...flags];
    return this.launch(join(BIN, "python"), (port) => [...serve, "--port", port]);
  }

  /** See fill.py. @param {number} players @param {number} fights */
  async fill(players, fights) {
    const args = [join(import.meta.dirname, "fill.py"), this.db, String(players), String(fights)];
    const [status] = await once(launch(join(BIN, "python"), args, "inherit"), "exit");
    if (status !== 0) throw new Error("the database could not be filled");
  }

  dbBytes() {
    return fs.statSync(this.db).size;
  }

  joinLobby() {
    return ThrowdownClient.join(this.port);
  }

  joinPair() {
    return Promise.all([this.joinLobby(), this.joinLobby()]);
  }

  /** @param {string} path @param {string} [token] @returns {Promise<any>} */
  async get(path, token) {
    const headers = token ? { "Throwdown-Token": token } : undefined;
    const options = { headers, signal: AbortSignal.timeout(ANSWER_SECONDS * 1000) };
    const response = await fetch(`http://127.0.0.1:${this.port}${path}`, options).catch((error) => {
      throw new Error(`${path} gave no answer within ${ANSWER_SECONDS} s (${error.name})`);
    });
    if (!response.ok) throw new Error(`${path} answered ${await response.text()}`);
    return path.startsWith("/api/") ? response.json() : response.text();
  }

  /** @returns {Promise<string[]>} */
  async bots() {
    return (await this.get("/api/bots")).bots.map((/** @type {any} */ bot) => bot.name);
  }

  /** By name, without the `throwdown_`. @returns {Promise<Record<string, number>>} */
  async metrics() {
    const lines = [...(await this.get("/metrics")).matchAll(/^throwdown_(\S+) (\S+)$/gm)];
    return Object.fromEntries(lines.map(([, name, value]) => [name, Number(value)]));
  }
}

export class Colyseus extends Process {
  name = "Colyseus";

  /** @param {number} clock */
  start(clock) {
    const script = join(import.meta.dirname, "rival.js");
    return this.launch(process.execPath, (port) => [script, port, String(clock)]);
  }

  joinLobby() {
    return ColyseusClient.join(this.port, "joinOrCreate/lobby");
  }

  async joinPair() {
    const first = await ColyseusClient.join(this.port, "create/fight");
    return [first, await ColyseusClient.join(this.port, `joinById/${first.room}`)];
  }
}
