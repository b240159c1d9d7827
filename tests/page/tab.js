// One tab: the page's own modules in jsdom, and what a person can do to it and read from it.

import { readFileSync } from "node:fs";
import { SourceTextModule } from "node:vm";
import { JSDOM, VirtualConsole } from "jsdom";
import { equip, PAGE, world } from "./device.js";

const INDEX = readFileSync(new URL("index.html", PAGE), "utf8").replace(/<svg.*<\/svg>/s, "");
const CONTROLS = "button, a, input";

/** Without the direction marks that stand around names. */
const plain = (text) => text.replace(/[\u2068\u2069]/g, "");
const nameOf = (control) =>
  plain(
    control.getAttribute("aria-label") ??
      (control.closest("label") ?? spokenPart(control)).textContent,
  );

function spokenPart(element) {
  const copy = element.cloneNode(true);
  for (const hidden of copy.querySelectorAll("[aria-hidden]")) hidden.remove();
  return copy;
}

export class Tab {
  hidden = false;
  /** By the id that the test knows them by. */
  sockets = new Map();
  fetches = new Map();
  notes = 0;
  notifications = [];
  /** The files that it has saved, by name. */
  saved = {};
  slept = 0;
  #modules = new Map();

  constructor(id, { url, device, seed, blocksStorage, title }, tabStorage = new Map()) {
    Object.assign(this, { id, device, seed, blocksStorage, tabStorage });
    const virtualConsole = new VirtualConsole();
    virtualConsole.on("jsdomError", (fault) => world.faults.push(fault.stack));
    this.dom = new JSDOM(INDEX, { url, runScripts: "outside-only", virtualConsole });
    this.window = this.dom.window;
    this.document = this.window.document;
    if (title) this.document.documentElement.dataset.title = title;
    equip(this);
  }

  start = () => this.#import(new URL("main.js", PAGE).href);

  /** In turn, since two links at once would meet each other's half-linked modules. */
  #import(url) {
    world.importing++;
    this.lastImport = Promise.resolve(this.lastImport).then(async () => {
      const module = this.#module(url);
      if (module.status === "unlinked") {
        await module.link((name, from) => this.#module(new URL(name, from.identifier).href));
      }
      await module.evaluate();
      return module;
    });
    return this.lastImport.finally(() => world.importing--);
  }

  #module(identifier) {
    if (!this.#modules.has(identifier)) {
      const module = new SourceTextModule(readFileSync(new URL(identifier), "utf8"), {
        identifier,
        context: this.dom.getInternalVMContext(),
        importModuleDynamically: (name) => this.#import(new URL(name, identifier).href),
      });
      this.#modules.set(identifier, module);
    }
    return this.#modules.get(identifier);
  }

  close() {
    this.closed = true;
    for (const socket of this.sockets.values()) socket.close();
    for (const timer of world.timers.values())
      if (timer.tab === this) world.timers.delete(timer.id);
  }

  fire(target, event) {
    Object.defineProperty(event, "timeStamp", { value: this.window.performance.now() });
    target.dispatchEvent(event);
  }

  #find(name) {
    return [...this.document.querySelectorAll(CONTROLS)].find((each) => nameOf(each) === name);
  }

  // What the network brings.

  socketOpened(id) {
    const socket = this.sockets.get(id);
    if (socket) socket.readyState = 1;
    socket?.onopen?.();
  }

  socketReceived(id, messages) {
    const target = this.sockets.get(id);
    target?.onmessage?.({ target, data: JSON.stringify(messages) });
  }

  socketClosed(id) {
    const socket = this.sockets.get(id);
    if (socket) socket.readyState = 3;
    socket?.onclose?.();
  }

  fetched(id, status, body) {
    this.fetches.get(id)?.(status, body);
  }

  // What a person does. Those that name a control say whether it was there to be used.

  press(name, evenIfLocked) {
    const control = this.#find(name);
    if (!control) return false;
    if (control.matches("[aria-disabled=true], [data-settling]") && !evenIfLocked) return false;
    const click = new this.window.MouseEvent("click", {
      bubbles: true,
      cancelable: true,
      detail: 1,
    });
    if (control.hash) click.preventDefault();
    this.fire(control, click);
    if (control.hash) this.go(control.hash);
    return true;
  }

  type(name, text, commit) {
    const field = this.#find(name);
    if (!field) return false;
    field.value = text;
    for (const type of commit ? ["input", "change"] : ["input"]) {
      this.fire(field, new this.window.Event(type, { bubbles: true }));
    }
    return true;
  }

  key(key) {
    const event = new this.window.KeyboardEvent("keydown", { key, bubbles: true });
    this.fire(this.document.body, event);
  }

  go(hash) {
    this.window.history.pushState(null, "", hash);
    this.fire(this.window, new this.window.Event("hashchange"));
  }

  hide(hidden) {
    this.hidden = hidden;
    this.fire(this.document, new this.window.Event("visibilitychange"));
  }

  /** A sleeping device's monotonic clock falls behind by the length of the sleep. */
  sleep(seconds) {
    this.slept += seconds * 1000;
  }

  setDate(offset) {
    this.dateOffset = offset * 1000;
  }

  // What a person sees and hears.

  texts(selector) {
    return [...this.document.querySelectorAll(selector)].map((each) => plain(each.textContent));
  }

  /** The page's words and fields, without the parts that match the selector. */
  textWithout(selector) {
    const copy = this.document.getElementById("app").cloneNode(true);
    for (const part of copy.querySelectorAll(selector)) part.remove();
    for (const field of copy.querySelectorAll("input")) field.after(`[${field.value}]`);
    return plain(copy.textContent);
  }

  attributes(selector, name) {
    return [...this.document.querySelectorAll(selector)].map((each) => each.getAttribute(name));
  }

  control(name) {
    const control = this.#find(name);
    const attributes = [...(control?.attributes ?? [])].map(({ name, value }) => [name, value]);
    return control && { ...Object.fromEntries(attributes), value: control.value };
  }

  controls(selector) {
    return [...this.document.querySelectorAll(selector)].map(nameOf);
  }

  scroll(top) {
    this.window.scrollTo(0, top);
  }

  status() {
    const { notes, lastNote, notifications, saved, copied } = this;
    return {
      url: this.window.location.href,
      title: plain(this.document.title),
      scrolled: this.window.scrollY,
      keptAwake: this.keptAwake === true,
      notes,
      lastNote,
      saved,
      copied,
      notifications: notifications.map(plain),
    };
  }
}
