// A party in the crowd, which plays one league after another.

/** @import { Person } from "./person.js" */

// A stage lasts as long as its longest fight. With these, a member throws about as often as others.
export const LEAGUE_SIZE = 8;
const CONTEST = { kind: "league", first_to: 3, clock: 30, pause: 1 };

export class League {
  #party = "";
  /** The first is the host. @type {Set<Person>} */ #welcomed = new Set();
  /** @type {Set<Person>} */ #joined = new Set();

  /** @param {Person} member @param {string} type @param {any} message */
  hear(member, type, message) {
    if (type === "welcome" && !this.#welcomed.has(member)) {
      this.#welcomed.add(member);
      if (this.#welcomed.size === LEAGUE_SIZE) this.#host.send("open_party", {});
    } else if (type === "party_joined" && !this.#joined.has(member)) {
      this.#party = message.party;
      this.#joined.add(member);
      if (member === this.#host) this.#invite();
      if (this.#joined.size === LEAGUE_SIZE) this.#start();
    } else if (type === "contest_ended" && member === this.#host) this.#start();
  }

  get #host() {
    return [...this.#welcomed][0];
  }

  #invite() {
    const [, ...guests] = this.#welcomed;
    for (const guest of guests) guest.send("join_party", { party: this.#party });
  }

  #start() {
    this.#host.send("start_contest", { party: this.#party, ...CONTEST });
  }
}
