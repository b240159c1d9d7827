import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { sha256 } from "../../client/web/state/sha256.js";
import { listText, percent } from "../../client/web/words/figures.js";
import { inFormat, loadWords, say, served, switchWords } from "../../client/web/words/words.js";

async function withWords(words) {
  globalThis.fetch = async () => Response.json(words);
  await loadWords();
}

test("SHA-256 agrees with Node's across block boundaries", () => {
  const texts = Array.from({ length: 200 }, (_, length) => "x".repeat(length));
  for (const text of [...texts, "حجر ✊"]) {
    assert.equal(sha256(text), createHash("sha256").update(text).digest("hex"));
  }
});

test("a sentence takes the plural form of its count", async () => {
  await withWords({ "format.rounds": { one: "{count} round", other: "{count} rounds" } });
  const said = [0, 1, 2].map((rounds) => say(...inFormat("format", { rounds })));
  assert.deepEqual(said, ["0 rounds", "1 round", "2 rounds"]);
});

test("a name that looks like a placeholder stays a name", async () => {
  await withWords({ pair: "{left} vs {right}" });
  assert.equal(
    say("pair", { left: { name: "{right}" }, right: "$&" }),
    "\u2068{right}\u2069 vs $&",
  );
});

test("a sentence of the server's is the catalogue's only where it has that key", async () => {
  await withWords({ "refusal.taken": "Ya hay un {name}." });
  const args = { name: "Bob" };
  assert.equal(served("Taken.", { key: "refusal.taken", args }), "Ya hay un Bob.");
  for (const key of ["refusal.new", "constructor", null]) {
    assert.equal(served("Taken.", { key, args }), "Taken.");
  }
});

test("moves and deleted players are said in the catalogue's words", async () => {
  const words = { "thrown.rock": "Stein", "player.deleted": "Weg", both: "{move1} {name}" };
  await withWords(words);
  assert.equal(served("", { key: "both", args: { move1: "rock", name: "rock" } }), "Stein rock");
  const name = { name: "Deleted player", id: null, bot: false };
  assert.equal(say("both", { move1: "", name }), " \u2068Weg\u2069");
});

test("a switch changes words and figures together, or nothing if it fails", async () => {
  globalThis.fetch = async () => Response.json({ rounds: "{count} Runden" });
  await switchWords("de");
  globalThis.fetch = async () => Response.json({}, { status: 404 });
  await assert.rejects(switchWords("ja"));
  const said = [say("rounds", { count: 12345 }), percent(1, 2), listText([1, 2, 3])];
  assert.deepEqual(said, ["12.345 Runden", "50\u00a0%", "1, 2 und 3"]);
});
