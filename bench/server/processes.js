// Programs on loopback, and what Linux accounts to them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** @import { ChildProcess, SpawnOptions } from "node:child_process" */

const TMPFS = 0x01021994;
const MS_A_TICK = 10;

const scratch = fs.mkdtempSync(join(tmpdir(), "throwdown-bench-"));
/** @type {Set<Process>} */
const running = new Set();
process.on("exit", () => {
  for (const each of running) each.kill();
  fs.rmSync(scratch, { recursive: true, maxRetries: 5 });
});

// No THROWDOWN_* setting of the caller's reaches a server.
export const ENV = { PATH: process.env.PATH, TMPDIR: scratch, NODE_ENV: "production" };

/** On a disk, and gone when the benchmark ends. */
export function newFolder() {
  if (fs.statfsSync(scratch).type === TMPFS) {
    throw new Error(`${tmpdir()} is in memory. Set TMPDIR to a folder on a disk.`);
  }
  return fs.mkdtempSync(join(scratch, "folder-"));
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}

/** Empty if the process has just ended. @param {number} pid @param {string} file */
function readProc(pid, file) {
  try {
    return fs.readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

/** A process and all below it. The ticks cover every thread, and children that have ended.
 * @param {number} root */
function family(root) {
  const pids = fs.readdirSync("/proc").map(Number).filter(Boolean);
  const all = pids.map((pid) => {
    const fields = readProc(pid, "stat").replace(/.*\) /s, "").split(" ").map(Number);
    return { pid, parent: fields[1], ticks: fields[11] + fields[12] + fields[13] + fields[14] };
  });
  const found = all.filter(({ pid }) => pid === root);
  for (const { pid } of found) found.push(...all.filter(({ parent }) => parent === pid));
  return found;
}

export class Process {
  name = "";
  folder = newFolder();
  port = 0;
  pid = 0;
  /** From launch until it was ready. */
  startMs = 0;
  /** @type {ChildProcess | undefined} */ #child;

  /** @param {string} command @param {(port: string) => string[]} args
   * @param {SpawnOptions} [options] */
  async launch(command, args, options) {
    this.port ||= await freePort();
    const log = join(this.folder, "log");
    const [output, began] = [fs.openSync(log, "a"), performance.now()];
    this.#child = spawn(command, args(String(this.port)), {
      env: ENV,
      stdio: ["ignore", output, output],
      ...options,
    }).on("exit", () => running.delete(this));
    this.pid = this.#child.pid ?? 0;
    // A failed launch has no pid, and a signal to 0 would reach the whole process group.
    if (this.pid) running.add(this);
    while (!(await this.isReady().catch(() => false))) {
      if (!running.has(this)) throw new Error(`${this.name} ended:\n${fs.readFileSync(log)}`);
      await sleep(10);
    }
    this.startMs = performance.now() - began;
    return this;
  }

  async isReady() {
    return (await fetch(`http://127.0.0.1:${this.port}/healthz`)).status !== 503;
  }

  /** With its children. */
  kill() {
    for (const { pid } of family(this.pid)) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {} // It ended with its parent.
    }
  }

  /** @param {NodeJS.Signals} [signal] in place of `kill` */
  async stop(signal) {
    if (!this.#child || !running.has(this)) return;
    if (signal) this.#child.kill(signal);
    else this.kill();
    await once(this.#child, "exit");
  }

  /** User and system time. */
  cpuMs() {
    return family(this.pid).reduce((total, { ticks }) => total + ticks * MS_A_TICK, 0);
  }

  rssBytes() {
    const sizes = family(this.pid).map(({ pid }) =>
      /^Rss:\s+(\d+)/m.exec(readProc(pid, "smaps_rollup")),
    );
    return sizes.reduce((total, size) => total + 1024 * Number(size?.[1] ?? 0), 0);
  }
}
