// The copycat in JavaScript: throwdown arena copycat.js watcher

const moves = ["rock", "paper", "scissors"];
console.log(moves[Math.floor(Math.random() * 3)]);

import("node:readline").then(async ({ createInterface }) => {
  for await (const theirs of createInterface({ input: process.stdin })) {
    console.log(theirs);
  }
});
