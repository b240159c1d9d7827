// The parts of a browser that jsdom lacks, or that a test must control.

import { readFileSync } from "node:fs";

export const PAGE = new URL("../../client/web/", import.meta.url);

export const world = {
  /** The test's clock, in milliseconds. */
  now: 0,
  timers: new Map(),
  /** By device. */
  storages: new Map(),
  effects: [],
  faults: [],
  importing: 0,
};

let lastId = 0;

export function equip(tab) {
  const { window, document } = tab;
  Object.defineProperty(document, "hidden", { get: () => tab.hidden });
  const scrollTo = (_, scrollY) => Object.assign(window, { scrollY });
  Object.assign(window, { Headers, TextEncoder, scrollTo });
  window.navigator.wakeLock = {
    async request() {
      tab.keptAwake = true;
      return { release: () => Object.assign(tab, { keptAwake: false }) };
    },
  };
  window.navigator.clipboard = { writeText: async (copied) => Object.assign(tab, { copied }) };
  window.Element.prototype.scrollIntoView = () => {};
  for (const part of [clock, chance, storage, network, files, signals]) part(tab);
}

/** Style sheets load at once, and what is saved is kept for the test to read. */
function files(tab) {
  const { window, document } = tab;
  document.head.append = (link) => link.onload();
  window.URL.createObjectURL = (file) => `data:,${encodeURIComponent(file)}`;
  window.URL.revokeObjectURL = () => {};
  window.HTMLAnchorElement.prototype.click = function () {
    tab.saved[this.download] = decodeURIComponent(this.href.slice("data:,".length));
  };
}

function clock(tab) {
  const { window } = tab;
  window.performance.now = () => world.now - tab.slept;
  window.Date.now = () => 1_800_000_000_000 + world.now + (tab.dateOffset ?? 0);
  window.setTimeout = (run, delay = 0) => {
    const id = ++lastId;
    if (!tab.closed) world.timers.set(id, { id, tab, run, due: world.now + delay });
    return id;
  };
  window.clearTimeout = (id) => world.timers.delete(id);
}

function chance({ window, seed }) {
  let last = seed + 1;
  window.Math.random = () => {
    last = (last * 48271) % 2147483647;
    return last / 2147483647;
  };
}

function storage(tab) {
  if (!world.storages.has(tab.device))
    world.storages.set(tab.device, { items: new Map(), tabs: [] });
  const { items, tabs } = world.storages.get(tab.device);
  tabs.push(tab);
  const tellOthers = () => {
    for (const { window } of tabs.filter((each) => each !== tab)) {
      window.setTimeout(() => window.dispatchEvent(new window.Event("storage")));
    }
  };
  const area = (map, changed) => ({
    get() {
      if (tab.blocksStorage) throw new Error("storage is blocked");
      return {
        getItem: (key) => map.get(key) ?? null,
        setItem: (key, value) => map.get(key) !== value && changed(map.set(key, value)),
        removeItem: (key) => map.delete(key) && changed(),
      };
    },
  });
  Object.defineProperty(tab.window, "localStorage", area(items, tellOthers));
  Object.defineProperty(
    tab.window,
    "sessionStorage",
    area(tab.tabStorage, () => {}),
  );
}

function network(tab) {
  const tell = (effect, ...args) => world.effects.push({ tab: tab.id, effect, args });
  tab.window.WebSocket = class {
    static OPEN = 1;
    readyState = 0;
    id = ++lastId;

    constructor() {
      tab.sockets.set(this.id, this);
      tell("dial", this.id);
    }

    send(frame) {
      tell("send", this.id, frame);
    }

    close() {
      if (tab.sockets.delete(this.id)) tell("hang_up", this.id);
    }
  };
  tab.window.fetch = (path, { headers = [], signal } = {}) =>
    new Promise((resolve, reject) => {
      const answer = (status, body) =>
        status
          ? resolve({
              status,
              ok: status < 300,
              json: async () => JSON.parse(body),
              blob: async () => body,
            })
          : reject(new TypeError("no network"));
      if (path.startsWith("words/")) return answer(200, readFileSync(new URL(path, PAGE), "utf8"));
      signal?.addEventListener("abort", () => answer(0));
      tab.fetches.set(++lastId, answer);
      tell("fetch", lastId, path, Object.fromEntries(headers));
    });
}

function signals(tab) {
  const nothing = () => {};
  Object.assign(tab.window, {
    Notification: class {
      static permission = "default";
      static async requestPermission() {
        tab.window.Notification.permission = "granted";
      }
      constructor(text) {
        if (tab.window.Notification.permission === "granted") tab.notifications.push(text);
      }
    },
    AudioContext: class {
      state = "running";
    },
    OscillatorNode: class {
      constructor(_, { frequency }) {
        tab.lastNote = frequency;
      }
      connect = () => ({ connect: nothing });
      start = () => tab.notes++;
      stop = nothing;
    },
    GainNode: class {
      gain = new Proxy({}, { get: () => nothing });
    },
  });
}
