"""A program written against the first release. Never change it to suit a later one.

It sends every request of the Python client to the lobby at argv[1], and reads every answer.
"""

import asyncio
import sys

from throwdown.bots import make_bot
from throwdown.client import Client, RefusedError, RoundRestarted, SealMismatch, messages
from throwdown.game import Exchange, Move


async def hear(client, kind):
    async with asyncio.timeout(30):
        async for event in client:
            if isinstance(event, kind):
                return event
            assert not isinstance(event, messages.Error | SealMismatch | RoundRestarted), event
    raise AssertionError(f"no {kind}")


async def challenges(ann, bob):
    await ann.challenge(to="Bob", rounds=5)
    challenged = await hear(bob, messages.Challenged)
    assert (challenged.by, challenged.format) == (ann.player, messages.FixedRounds(5))
    await bob.decline(challenged.challenge)
    assert (await hear(ann, messages.ChallengeClosed)).reason == "declined"

    await ann.challenge(first_to=7)
    opened = await hear(ann, messages.ChallengeOpened)
    assert (opened.kind, opened.format) == ("open", messages.FirstTo(7))
    await bob.watch_lobby()
    while not (lobby := await hear(bob, messages.Lobby)).challenges:
        pass
    assert [each.challenge for each in lobby.challenges] == [opened.challenge]
    assert {"Ann", "Bob"} <= {player.name for player in lobby.players}
    await bob.watch_lobby(on=False)
    await ann.cancel(opened.challenge)
    assert (await hear(ann, messages.ChallengeClosed)).reason == "cancelled"

    await ann.accept("nothing")
    error = await hear(ann, messages.Error)
    assert (error.code, error.request) == ("not_found", "accept")


async def two_people(ann, bob, cy):
    await ann.challenge(invite=True, first_to=1)
    invite = await hear(ann, messages.ChallengeOpened)
    assert invite.link.endswith(f"#/invite/{invite.challenge}")
    await bob.accept(invite.challenge)
    await hear(ann, messages.RoundStarted)
    await hear(bob, messages.RoundStarted)
    await cy.watch(ann.fight.id)
    assert (await hear(cy, messages.FightJoined)).seat is None
    await bob.emote("wave")
    assert (await hear(cy, messages.Emoted)).emote == "wave"

    assert await ann.throw(Move.ROCK)
    await hear(bob, messages.Sealed)
    assert await bob.throw("scissors")
    for client in (ann, bob, cy):
        ended = await hear(client, messages.FightEnded)
        assert (ended.winner, ended.score, ended.reason) == (0, (1, 0), "finished")
    assert ann.fight.result.ratings[0].after > ann.fight.result.ratings[0].before
    assert bob.fight.checks == {1: "sealed_first"}
    assert bob.fight.exchanges == (Exchange(Move.SCISSORS, Move.ROCK),)
    await cy.unwatch(ann.fight.id)

    await ann.rematch()
    assert (await hear(bob, messages.Challenged)).rematch == bob.fight.id
    await bob.rematch()
    await hear(bob, messages.RoundStarted)
    await bob.resign()
    for client in (ann, bob):
        assert (await hear(client, messages.FightEnded)).reason == "resigned"


async def the_watcher_and_a_held_invite(ann, bob):
    await ann.challenge(invite=True, rounds=9)
    code = (await hear(ann, messages.ChallengeOpened)).challenge
    await ann.skip_wait(code)
    assert (await hear(ann, messages.FightJoined)).fighters[1].name == "watcher"
    await bob.accept(code)
    assert (await hear(ann, messages.ChallengeHeld)).accepter == bob.player
    await bob.decline(code)
    await hear(ann, messages.ChallengeReleased)
    await ann.resign()
    assert (await hear(ann, messages.FightEnded)).stopped


async def a_bot_against_a_bot(cy):
    bot = make_bot("markov", seed=1, past=[Exchange(Move.ROCK, Move.PAPER)])
    await cy.challenge(bot="statue", rounds=4)
    for _ in range(4):
        await hear(cy, messages.RoundStarted)
        await cy.throw(await bot.choose_move(cy.fight.exchanges))
        assert (await hear(cy, messages.BotReacted)).reason
    assert (await hear(cy, messages.FightEnded)).reason == "finished"
    assert len(cy.fight.history) == 4


async def an_account(url, token):
    async with Client(url, token=token, password="sesame") as ann:
        await ann.rename("Anne")
        assert (await hear(ann, messages.Account)).player.name == "Anne"
        await ann.remember(False)
        assert not (await hear(ann, messages.Account)).remember
        await ann.forget()
        await hear(ann, messages.Account)
        await ann.ping()
        await hear(ann, messages.Pong)
        await ann.delete_account()
        assert (await hear(ann, messages.SignedOut)).reason == "deleted"


async def refusal(url, **login):
    try:
        async with Client(url, **login):
            return None
    except RefusedError as error:
        return error.code


async def main(url):
    async with (
        Client(url, name="Ann", password="sesame") as ann,
        Client(url, name="Bob", password="sesame") as bob,
        Client(url, name="Cy", password="sesame", bot=True) as cy,
    ):
        await challenges(ann, bob)
        await two_people(ann, bob, cy)
        await the_watcher_and_a_held_invite(ann, bob)
        await a_bot_against_a_bot(cy)
    await an_account(url, ann.token)
    assert await refusal(url) == "bad_password"
    assert await refusal(url, password="sesame", token=ann.token) == "bad_token"
    assert await refusal(url, password="sesame", name="bob") == "name_taken"
    print("All was as promised.")


asyncio.run(main(sys.argv[1]))
