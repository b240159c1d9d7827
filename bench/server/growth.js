// `make bench-growth`: what grows with players, with stored fights, with time and with nodes.

import { churn } from "./churn.js";
import { cluster, hop } from "./cluster.js";
import { run } from "./command.js";
import { crowds } from "./crowds.js";
import { history } from "./history.js";
import { party } from "./party.js";

const USAGE = `Usage: make bench-growth ARGS="[PART...] [FLAG...]"

  crowd     players at a human pace, alone or --against another server
  restart   the same, and then all come back after a kill -9
  history   reads among many stored fights, beside a live one
  churn     memory while players come and go
  party     each kind of contest, in a party and in one a tenth its size
  cluster   the crowd on 1, 2 and 4 nodes; it runs only when named
  hop       a lone fight on one node and on two; it runs only when named
`;

await run(
  USAGE,
  {
    players: [
      0,
      "players at once (crowd and cluster: 5000; restart: 10000; churn and party: 1000)",
    ],
    fights: [0, "stored fights, 5000 or more (100000, then 1000000)"],
    seconds: [0, "time measured (a crowd: 15; hop: 2; history: 4 for each read; churn: 600)"],
    turns: [0, "turns for each side (a crowd: 3; hop: 5)"],
  },
  {
    crowd: ({ players, seconds, turns }) =>
      crowds(players || 5000, seconds || 15, turns || 3, false),
    restart: ({ players, seconds, turns }) =>
      crowds(players || 10_000, seconds || 15, turns || 3, true),
    async history({ fights, seconds }) {
      for (const size of fights ? [fights] : [100_000, 1_000_000])
        await history(size, seconds || 4);
    },
    cluster: ({ players, seconds, turns }) => cluster(players || 5000, seconds || 15, turns || 3),
    hop: ({ seconds, turns }) => hop(seconds || 2, turns || 5),
    churn: ({ players, seconds }) => churn(players || 1000, seconds || 600),
    party: ({ players }) => party(players || 1000),
  },
  ["crowd", "restart", "history", "churn", "party"],
);
