// Memory, while players come and go.

import { setTimeout as sleep } from "node:timers/promises";
import { msBetween, Person, roleOf, Seen } from "./person.js";
import { figure, row, table } from "./report.js";
import { roomFor, Throwdown } from "./servers.js";

// A fight that its player left lasts up to 40 clocks. At the usual 30 s none would end in the run.
const CLOCK = 5;
const READINGS = 20;

/** Each visit lasts 10 to 50 s. Half then leave at once, and half finish their fight first.
 * Half of the visitors who take their place are new, and half are the same player again.
 * @param {number} players @param {number} seconds */
export async function churn(players, seconds) {
  const server = await new Throwdown().start(CLOCK, roomFor(players));
  const [bots, seen] = [await server.bots(), new Seen()];
  /** How to end each place's current visit. @type {(() => void)[]} */
  const endings = [];
  let visits = 0;

  /** @param {number} place @param {string} [token] */
  function visit(place, token) {
    const person = new Person(server, roleOf(place, bots), seen, token);
    const makeWay = () => {
      person.leave();
      visit(place, Math.random() < 0.5 ? person.token : undefined);
    };
    const timeUp = () => {
      if (person.view && Math.random() < 0.5) person.onFree = makeWay;
      else makeWay();
    };
    const timer = setTimeout(timeUp, msBetween(10, 50));
    endings[place] = () => {
      clearTimeout(timer);
      person.leave();
    };
    visits += 1;
    person.arrive();
  }

  for (let place = 0; place < players; place++) {
    visit(place);
    await sleep(1);
  }
  const columns = ["seconds", "visits so far", "online", "live fights", "RSS, MB", "failures"];
  table(`${figure(players)} players at a time, coming and going`, ...columns);
  for (let reading = 1; reading <= READINGS; reading++) {
    await sleep((1000 * seconds) / READINGS);
    const { players_online, fights_live } = await server.metrics();
    const counts = [visits, players_online, fights_live, (server.rssBytes() / 1e6).toFixed(1)];
    row((reading * seconds) / READINGS, ...counts.map(String), seen.takeFailures() || "none");
    seen.reset();
  }
  for (const end of endings) end();
  await server.stop();
}
