import asyncio

import pytest

from support.players import challenge_bot
from support.postgres import one_server_only
from throwdown.bots.base import Bot
from throwdown.bots.registry import ROSTER, build_bot
from throwdown.server.fights import seats

pytestmark = pytest.mark.protocol


@pytest.fixture
def pasts(monkeypatch):
    """For each bot that is seated, the moves that it is told its opponent has made."""
    pasts = []

    def noting(name, *, seed, past):
        pasts.append("".join(exchange.theirs[0] for exchange in past))
        return build_bot(name, seed=seed, past=past)

    monkeypatch.setattr(seats, "build_bot", noting)
    return pasts


async def throw(player, fight, moves):
    for number, move in enumerate(moves, 1):
        await player.expect("sealed", fight=fight, round=number, seat=1)
        await player.send("throw", fight=fight, round=number, move=move)
        await player.expect("revealed", fight=fight, round=number)
        player.unread[:] = player.unread[-4:]


async def fight_bot(player, bot, *moves):
    fight = await challenge_bot(player, bot, rounds=len(moves))
    await throw(player, fight, moves)
    return await player.expect("fight_ended", fight=fight)


@pytest.mark.parametrize("bot", ROSTER)
async def test_every_bot_seals_first_and_speaks_only_after_the_reveal(lobby, bot):
    ann = await lobby.join()
    await fight_bot(ann, bot, "rock", "paper")
    one_round = ["round_started", "sealed", "sealed", "revealed", "bot_reacted"]
    assert [message["type"] for message in ann.seen[2:]] == [*one_round, *one_round, "fight_ended"]
    assert all(ann.seen[6][field] for field in ("mood", "face", "reason"))


async def test_a_late_spectator_gets_the_bots_mood_and_its_last_reason_only(lobby):
    ann, eve = await lobby.pair()
    fight = await challenge_bot(ann, "statue", rounds=9)
    await throw(ann, fight, ["rock"] * 4)
    await ann.expect("sealed", round=5, seat=1)
    await eve.send("watch", fight=fight)
    await eve.expect("bot_reacted", round=4, mood="smug")


async def test_bots_are_seated_with_the_players_last_300_rounds_against_bots(lobby, pasts):
    await lobby.restart(rate_limit=0)
    ann, bob = await lobby.pair()
    await fight_bot(ann, "dice", *["rock"] * 200)
    await fight_bot(bob, "markov", "scissors")
    await fight_bot(ann, "five-gram", *["paper"] * 149, "scissors")
    await challenge_bot(ann, "markov")
    assert pasts == ["", "", "r" * 200, "r" * 150 + "p" * 149 + "s"]


async def test_only_as_much_of_the_past_is_read_as_a_bot_can_use(lobby, pasts):
    ann = await lobby.join()
    await fight_bot(ann, "dice", *["rock"] * 6)
    for bot in ("grudge", "watcher", "lstm"):
        await fight_bot(ann, bot, "paper")
    assert pasts == ["", "", "rrrrp", "rrrrrrpp"]


async def test_a_player_can_switch_the_memory_off_or_have_it_wiped(lobby, pasts):
    ann = await lobby.join()
    await fight_bot(ann, "markov", "rock")
    await ann.send("remember", on=False)
    await ann.expect("account", remember=False)
    await fight_bot(ann, "markov", "paper")
    assert (await lobby.join(token=ann.token)).welcome["remember"] is False
    await ann.send("remember", on=True)
    await fight_bot(ann, "markov", "scissors")
    await ann.send("forget")
    await fight_bot(ann, "markov", "paper")
    await challenge_bot(ann, "markov")
    assert pasts == ["", "", "r", "", "p"]


@one_server_only
async def test_after_a_restart_a_bot_catches_up_only_once_its_player_is_back(lobby, pasts):
    ann = await lobby.join()
    fight = await challenge_bot(ann, "cycler", rounds=9)
    await throw(ann, fight, ["rock"] * 2)
    await lobby.restart()
    await asyncio.sleep(700)
    assert len(pasts) == 1
    ann = await lobby.join(token=ann.token)
    await ann.send("throw", fight=fight, round=3, move="rock")
    await ann.expect("round_started", round=3, seconds_left=600)
    await ann.expect("revealed", moves=["rock", "scissors"])


@one_server_only
async def test_a_bot_whose_player_never_comes_back_is_never_woken(lobby, pasts):
    await challenge_bot(await lobby.join(), "champion")
    await lobby.restart()
    await asyncio.sleep(1201)
    assert (lobby.sql("SELECT reason FROM fights"), len(pasts)) == ([("abandoned",)], 1)


async def test_a_bot_that_raises_loses_its_round(lobby, monkeypatch):
    async def broken(self, history):
        raise ZeroDivisionError

    monkeypatch.setattr(Bot, "choose_move", broken)
    ann = await lobby.join()
    fight = await challenge_bot(ann, "dice")
    await ann.send("throw", fight=fight, round=1, move="rock")
    await ann.expect("revealed", moves=["rock", None], winner=0)
    await ann.expect("bot_reacted", reason=None)


@pytest.mark.parametrize(("format_", "outcome"), [("rounds", "stopped"), ("first_to", "lost")])
async def test_leaving_a_long_match_against_a_bot_is_no_defeat(lobby, format_, outcome):
    ann = await lobby.join()
    fight = await challenge_bot(ann, "statue", **{format_: 50})
    await throw(ann, fight, ["scissors"])
    await ann.send("resign", fight=fight)
    await ann.expect("fight_ended", reason="resigned", stopped=outcome == "stopped", ratings=None)
    (listed,) = (await lobby.get(f"/api/players/{ann.id}/fights")).json["fights"]
    assert (listed["outcome"], listed["score"]) == (outcome, [1, 0])
    bots = {bot["name"]: bot for bot in (await lobby.get("/api/leaderboard")).json["bots"]}
    assert (bots["statue"]["losses"], bots["statue"]["rounds_won"]) == (outcome == "lost", 1)


async def test_tells_are_for_their_own_player_alone(lobby):
    ann, bob = await lobby.pair()
    await fight_bot(ann, "dice", *["rock"] * 40)
    assert (await lobby.get("/api/tells")).status == 403
    assert (await lobby.get("/api/tells", {"Throwdown-Token": bob.token})).json["rounds"] == 0
    report = (await lobby.get("/api/tells", {"Throwdown-Token": ann.token})).json
    assert report["moves"] == {"rock": 40, "paper": 0, "scissors": 0}
    assert report["habits"][0]["kind"] == "favourite"


async def test_forgetting_in_mid_fight_takes_effect_at_once_and_outlives_a_restart(lobby, pasts):
    ann = await lobby.join()
    await fight_bot(ann, "markov", "rock", "paper")
    await challenge_bot(ann, "markov")
    await ann.send("forget")
    await ann.expect("account")
    await lobby.restart()
    await (await lobby.join(token=ann.token)).expect("round_started")
    assert pasts == ["", "rp", "", ""]
