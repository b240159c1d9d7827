// `make bench-growth`: what grows with players, with stored fights and with time.

import { run } from "./command.js";
import { churn, crowd } from "./crowd.js";
import { history } from "./history.js";
import { party } from "./party.js";

const USAGE = `Usage: make bench-growth ARGS="[PART...] [FLAG...]"

  crowd     players at a human pace, then a restart
  history   reads among many stored fights, beside a live one
  churn     memory while players come and go
  party     each kind of contest, in a party and in one a tenth its size
`;

await run(
  USAGE,
  {
    players: [0, "players at once (crowd: 1000, then 10000; churn and party: 1000)"],
    fights: [0, "stored fights, 5000 or more (100000, then 1000000)"],
    seconds: [0, "time measured (crowd: 60; history: 4 for each read; churn: 600)"],
  },
  {
    async crowd({ players, seconds }) {
      for (const size of players ? [players] : [1000, 10_000]) await crowd(size, seconds || 60);
    },
    async history({ fights, seconds }) {
      for (const size of fights ? [fights] : [100_000, 1_000_000])
        await history(size, seconds || 4);
    },
    churn: ({ players, seconds }) => churn(players || 1000, seconds || 600),
    party: ({ players }) => party(players || 1000),
  },
  ["crowd", "history", "churn", "party"],
);
