// Runs the whole page, in any number of tabs, for a test that owns the clock and the network.
// Each line in is a command. Each line out is its result, and what the tabs did meanwhile.

import { createInterface } from "node:readline";
import { world } from "./device.js";
import { Tab } from "./tab.js";

const tabs = new Map();

const commands = {
  async open({ tab, ...options }) {
    const before = tabs.get(tab);
    before?.close();
    tabs.set(tab, new Tab(tab, options, before?.tabStorage));
    await tabs.get(tab).start();
  },
  act: ({ tab, action, args }) => tabs.get(tab)[action](...args),
  tick() {},
  reset() {
    for (const tab of tabs.values()) tab.close();
    tabs.clear();
    world.storages.clear();
  },
};

async function settle() {
  do await new Promise(setImmediate);
  while (world.importing);
}

const nextTimer = () => [...world.timers.values()].sort((a, b) => a.due - b.due)[0];

process.on("unhandledRejection", (fault) => world.faults.push(fault.stack));

for await (const line of createInterface({ input: process.stdin })) {
  const { command, now, ...fields } = JSON.parse(line);
  let result = null;
  world.now = now;
  try {
    for (let timer = nextTimer(); timer?.due <= now; timer = nextTimer()) {
      world.timers.delete(timer.id);
      timer.run();
      await settle();
    }
    result = await commands[command](fields);
  } catch (fault) {
    world.faults.push(fault.stack);
  }
  await settle();
  const [effects, faults] = [world.effects.splice(0), world.faults.splice(0)];
  console.log(JSON.stringify({ result, effects, faults, due: nextTimer()?.due }));
}
