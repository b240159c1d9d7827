// The PostgreSQL and NATS behind a cluster, each with its default settings.

import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { Process } from "./processes.js";

const DEBIAN = "/usr/lib/postgresql";
const NATS = "/usr/sbin/nats-server";

/** @param {string} program */
function postgresProgram(program) {
  const newest = Math.max(...fs.readdirSync(DEBIAN).map(Number));
  return join(DEBIAN, String(newest), "bin", program);
}

export function requireBacking() {
  if (!fs.existsSync(DEBIAN) || !fs.existsSync(NATS)) {
    throw new Error("a cluster needs Debian's packages: apt install postgresql nats-server");
  }
}

export class Postgres extends Process {
  name = "PostgreSQL";

  get url() {
    return `postgresql://postgres@127.0.0.1:${this.port}/postgres`;
  }

  start() {
    const options = { cwd: this.folder, ...this.#owner() };
    const data = ["-D", join(this.folder, "data")];
    const making = [...data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale"];
    execFileSync(postgresProgram("initdb"), making, options);
    const where = [...data, "-h", "127.0.0.1", "-k", ""];
    return this.launch(postgresProgram("postgres"), (port) => [...where, "-p", port], options);
  }

  async isReady() {
    return spawnSync(postgresProgram("pg_isready"), ["-d", this.url]).status === 0;
  }

  /** Does now what a bulk load would set off in the middle of a measurement. */
  settle() {
    const commands = ["-c", "VACUUM ANALYZE", "-c", "CHECKPOINT"];
    execFileSync(postgresProgram("psql"), ["-X", ...commands, this.url]);
  }

  /** It ends its children and frees its shared memory. */
  kill() {
    process.kill(this.pid, "SIGQUIT");
  }

  /** It refuses to run as root. */
  #owner() {
    if (process.getuid?.() !== 0) return {};
    const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "postgres"])));
    fs.chmodSync(dirname(this.folder), 0o711);
    fs.chownSync(this.folder, uid, gid);
    return { uid, gid };
  }
}

export class Nats extends Process {
  name = "NATS";

  get url() {
    return `nats://127.0.0.1:${this.port}`;
  }

  start() {
    return this.launch(NATS, (port) => ["--addr", "127.0.0.1", "--port", port]);
  }

  async isReady() {
    const socket = connect(this.port, "127.0.0.1");
    await once(socket, "data").finally(() => socket.destroy());
    return true;
  }
}
