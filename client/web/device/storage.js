// Two lobbies may share a host under different sub-paths, so keys carry the path.
const PREFIX = `throwdown:${new URL(".", location.href).pathname}:`;

/** Browser storage that falls back to this page's memory where it is blocked or full. */
class Shelf {
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();
  #area;

  /** @param {() => Storage} area */
  constructor(area) {
    this.#area = area;
  }

  /** @param {string} key @returns {any} null when there is none */
  get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    try {
      return JSON.parse(this.#area().getItem(PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value null removes it */
  set(key, value) {
    try {
      if (value === null) this.#area().removeItem(PREFIX + key);
      else this.#area().setItem(PREFIX + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }

  /** Whether what was set will outlast the page. @param {string} key */
  keeps(key) {
    return !this.#unsaved.has(key);
  }
}

export const stored = new Shelf(() => localStorage);
export const storedForTab = new Shelf(() => sessionStorage);
