// The servers under test.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { ColyseusClient, ThrowdownClient } from "./clients.js";
import { ENV, newFolder, Process } from "./processes.js";

/** @typedef {Throwdown | Colyseus} Server */

const REPO = join(import.meta.dirname, "../..");
const PYTHON = join(REPO, ".venv/bin/python");
const MAIN = ["-c", "from throwdown.cli.main import main; main()"];
const ANSWER_SECONDS = 30;
const USUAL_CLOCK = 30;
const USUAL_MAX_CONNECTIONS = 10_000;

/** The flags that a host needs for so many, beyond the default limits. @param {number} players */
export const roomFor = (players) =>
  players > USUAL_MAX_CONNECTIONS ? ["--max-connections", String(players)] : [];

/** Returns the folder in which Python finds that commit's `throwdown`. @param {string} commit */
function checkOut(commit) {
  const root = newFolder();
  const input = execFileSync("git", ["archive", "--prefix=throwdown/", commit], {
    cwd: REPO,
    maxBuffer: 2 ** 30,
  });
  execFileSync("tar", ["-xC", root], { input });
  // Or its first start would be timed with the compiling.
  execFileSync(PYTHON, ["-m", "compileall", "-qq", root]);
  return root;
}

export class Throwdown extends Process {
  db = join(this.folder, "lobby.db");
  #source = REPO;
  #options;

  /** @param {string} [commit] an earlier one to run, in place of the working tree */
  constructor(commit) {
    super();
    this.name = commit || "Throwdown";
    const root = commit && checkOut(commit);
    if (root) this.#source = join(root, "throwdown");
    this.#options = { cwd: this.folder, env: { ...ENV, PYTHONPATH: root } };
  }

  get hasParties() {
    return fs.existsSync(join(this.#source, "server/parties"));
  }

  /** All limits are the default ones, unless the flags change them.
   * @param {number} clock @param {string[]} flags */
  start(clock = USUAL_CLOCK, flags = []) {
    const serve = [...MAIN, "serve", "--db", this.db, "--round-clock", String(clock), ...flags];
    return this.launch(PYTHON, (port) => [...serve, "--port", port], this.#options);
  }

  /** A new database, from the fill.py of its own commit.
   * @param {number} players @param {number} fights */
  fill(players, fights) {
    for (const ending of ["", "-wal", "-shm"]) fs.rmSync(this.db + ending, { force: true });
    const script = join(this.#source, "bench/server/fill.py");
    execFileSync(PYTHON, [script, this.db, String(players), String(fights)], this.#options);
  }

  /** @param {string} url */
  copyTo(url) {
    execFileSync(PYTHON, [...MAIN, "admin", "copy", "--db", this.db, "--to", url], this.#options);
  }

  /** @param {string} address @param {string} [token] */
  async connect(address, token) {
    return new ThrowdownClient(this.port, address, token);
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

/** @param {string} name a commit, or "colyseus" */
export const rivalCalled = (name) => (name === "colyseus" ? new Colyseus() : new Throwdown(name));

class Colyseus extends Process {
  name = "Colyseus";

  /** @param {number} clock */
  start(clock = USUAL_CLOCK) {
    const script = join(import.meta.dirname, "rival.js");
    return this.launch(process.execPath, (port) => [script, port, String(clock)]);
  }

  async connect() {
    const client = await this.joinLobby();
    client.send("hello", {});
    return client;
  }

  joinLobby() {
    return ColyseusClient.join(this.port, "joinOrCreate/lobby");
  }

  async joinPair() {
    const first = await ColyseusClient.join(this.port, "create/fight");
    return [first, await ColyseusClient.join(this.port, `joinById/${first.room}`)];
  }
}
