// The scenarios that every client's checker must pass, run through the page's own handlers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const { scenarios } = JSON.parse(readFileSync(new URL("../seal_scenarios.json", import.meta.url)));
const CHECKS = {
  first: "sealed_first",
  kept: "matched",
  resealed: "matched",
  unseen: "unseen",
  replayed: "unseen",
};
const TOLD = {
  restarted: "restarted",
  resealed: "restarted",
  undelivered: "restarted",
  replayed: "restarted",
  overruled: "overruled",
};

const kept = new Map();
let socket;
Object.assign(globalThis, {
  location: new URL("http://lobby.test/"),
  sessionStorage: { getItem: (key) => kept.get(key), setItem: (key, text) => kept.set(key, text) },
  document: { createElement: () => ({}), getElementById: () => ({ append() {}, children: [] }) },
  setTimeout: () => 0,
  WebSocket: class {
    static OPEN = 1;
    readyState = 1;
    constructor() {
      socket = this;
    }
    send() {}
    close() {}
  },
});
const { receive } = await import("../../client/web/state/receive.js");
const { state } = await import("../../client/web/state/state.js");
const { connect, listenWith } = await import("../../client/web/wire/connection.js");
listenWith({ received: receive, closed() {}, isUrgent() {} });

/** Returns the fight's audit, and all that the player was told. */
function actOut(steps, reloads) {
  const { seat, fighters } = steps[0].hear;
  const audit = () => state.fights.get("F")?.audit;
  const told = new Set();
  kept.clear();
  state.fights.clear();
  state.account.player = fighters[seat] ?? { id: "spectator" };
  connect();
  for (const step of steps) {
    if (step.hear) socket.onmessage({ target: socket, data: JSON.stringify([step.hear]) });
    else if (step.throw) audit().threw(step.throw);
    else {
      connect();
      for (const fight of state.fights.values()) fight.open = false;
      if (reloads) state.fights.clear();
    }
    for (const news of [audit()?.witness.upset, ...(audit()?.findings.values() ?? [])]) {
      if (TOLD[news]) told.add(TOLD[news]);
    }
  }
  return { audit: audit(), told: [...told] };
}

for (const { name, steps, honest, expect } of scenarios) {
  for (const reloads of steps.some((step) => "drop" in step) ? [false, true] : [false]) {
    test(reloads ? `${name}, with a reload` : name, () => {
      const { audit, told } = actOut(steps, reloads);
      const alarm = Math.min(...audit.roundsFound("broken"), audit.miscountedAt ?? Infinity);
      assert.equal(alarm, expect.alarm ?? Infinity);
      assert.equal(audit.isAlarming, expect.alarm !== null);
      assert.ok(!(honest && audit.isAlarming));
      for (const [round, check] of Object.entries(expect.checks)) {
        assert.equal(CHECKS[audit.findings.get(Number(round))], check);
      }
      assert.deepEqual(told, expect.told ?? told);
    });
  }
}
