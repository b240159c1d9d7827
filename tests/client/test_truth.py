"""The terminal shows what is true, and says what changed."""

import asyncio
from http import HTTPStatus

import pytest
from websockets.asyncio.server import serve

from support.terminal import terminal
from throwdown.client import Client, ClientError, Disconnected
from throwdown.client import messages as m
from throwdown.client.address import parse_address
from throwdown.client.fetch import Api
from throwdown.client.identity import TokenFile
from throwdown.client.opening import Opening
from throwdown.client.sign_in import Login, sign_in

BOB = m.PlayerInfo("B", "Bob")
FIGHTERS = (m.FighterInfo("Ann", False, "P"), m.FighterInfo("Bob", False, "B"))
INVITE = m.ChallengeOpened("I", 60, "invite", m.FirstTo(1), None, "http://lobby/#/invite/I")


def joined(fight, seat=0, fighters=FIGHTERS):
    return m.FightJoined(fight, seat, fighters, m.FixedRounds(1), (0, 0), [], None)


async def test_after_a_drop_a_lost_request_and_a_lost_challenge_are_both_reported(scripted):
    async with terminal(scripted.url, bots=[]) as ann:
        await scripted.say(m.ChallengeOpened("C", 60, "direct", m.FirstTo(1), BOB), INVITE)
        await ann.sees("#/invite/I")
        await ann.press("escape", "x", "y")
        await scripted.hear_of("forget")
        await scripted.hear_of("ping")
        scripted.drop()
        await scripted.hear_of("ping")
        await scripted.say(INVITE, m.Pong())
        await ann.is_told("Your challenge to Bob")
        await ann.sees("#/invite/I")
        assert ann.notices == [
            "Your request to cancel your invite may have been lost with the connection.",
            "Your request to have the bots forget may have been lost with the connection.",
            "Your challenge to Bob ended while the connection was down.",
        ]


async def test_what_is_asked_with_no_connection_is_reported_and_not_kept(scripted):
    async with terminal(scripted.url, bots=[]) as ann:
        await scripted.say(joined("F"))
        await ann.sees("Waiting for Bob")
        await ann.press("r")
        scripted.refusals = ["unavailable"] * 100
        scripted.drop()
        await ann.sees("Reconnecting")
        await ann.press("p", "p", "escape", "y")
        await ann.is_told("resign")
        assert ann.notices == [
            "Not sent: 1 early throw.",
            "Not connected, so your throw was not sent.",
            "Not connected, so your request to resign was not sent.",
        ]


async def test_there_is_no_round_after_the_last_and_a_brief_result_is_said_again(scripted):
    async with terminal(scripted.url, bots=[]) as ann:
        await scripted.say(
            joined("F"), m.Revealed("F", 1, (None, None), (None, None), None, (0, 0))
        )
        await ann.sees("Round 1 of 1", "Waiting for the result")
        await scripted.say(m.FightEnded("F", None, (0, 0), "finished"), joined("G"))
        await ann.is_told("You drew 0-0.")


async def test_a_plain_game_does_not_wait_on_an_invite_that_ended_during_a_drop(scripted, start):
    host = await start("play", scripted.url, "--invite")
    await scripted.hear_of("ping")
    await scripted.say(m.Pong())
    await scripted.hear_of("challenge")
    await scripted.say(INVITE)
    await host.expect("#/invite/I")
    scripted.drop()
    await scripted.hear_of("ping")
    await scripted.say(m.Pong())
    assert await host.finish() == 1
    assert "The invite ended while the connection was down" in host.lines[-1]


async def test_nobody_becomes_someone_else_without_being_asked(server, until):
    async def no(question):
        asked.append(question)
        return False

    server.start()
    asked, saved = [], TokenFile.of("lobby")
    async with Client(server.url, name="Ann") as ann, Client(server.url, name="Bea") as bea:
        saved.write(ann.token)
        await ann.delete_account()
        await until(ann, m.SignedOut)
    for login in (Login(name="Ann"), Login(token=f"{server.url}#/carry/{bea.token}")):
        with pytest.raises(ClientError):
            await sign_in(server.url, login, saved, print, no)
    assert asked[0].endswith("Start again as a new player called Ann?")
    assert asked[1] == "Sign in as Bea, in place of your player here?"
    assert saved.read() == ann.token
    async with Client(server.url, name="Ann") as another:
        assert another.player.name == "Ann"


async def test_a_pasted_sign_in_link_is_taken_only_by_its_own_lobby(scripted):
    token = "ab" * 24
    async with terminal(scripted.url, bots=[]) as ann:
        await ann.press("down", "down", "enter")
        ann.type(f"http://elsewhere.test/#/carry/{token}\r")
        await ann.is_told("That link is for http://elsewhere.test/.")
        await asyncio.sleep(0.5)
        await ann.press("enter")
        ann.type(f"{scripted.url}#/carry/{token}\r")
        await ann.quits()
    assert ann.game.state.next_token == token


async def test_every_request_names_its_program():
    def refuse(connection, request):
        agents.append(request.headers["User-Agent"])
        return connection.respond(HTTPStatus.FORBIDDEN, "")

    agents = []
    async with serve(print, "127.0.0.1", 0, process_request=refuse) as door:
        url = f"127.0.0.1:{door.sockets[0].getsockname()[1]}"
        for attempt in (Client(url).__aenter__, lambda: Api(parse_address(url)).read("api", dict)):
            with pytest.raises(ClientError, match="HTTP 403"):
                await attempt()
    assert [agent.partition("/")[0] for agent in agents] == ["Throwdown"] * 2


async def test_ranks_record_and_tells_are_on_screen_and_in_plain_lines(server, until, run):
    server.start()
    async with terminal(server.url) as ann, Client(server.url, name="[b]Bea") as bea:
        await bea.challenge(to="Ann", first_to=2)
        await ann.sees("Accept [b]Bea")
        await ann.press("up", "enter")
        await ann.sees("Your move")
        await ann.press("r")
        await until(bea, m.RoundStarted)
        await bea.throw("paper")
        await until(bea, m.Revealed)
        await bea.resign()
        await ann.sees("You won 0-1", "[b]Bea resigned.")
        await ann.press("escape", "r")
        await ann.sees("1  Ann", "(you)", "2  [b]Bea")
        await ann.press("y")
        await ann.sees("Won 1, lost 0, drawn 0.", "Won 0-1, they resigned")
        await ann.press("t")
        await ann.sees("Too early to tell", "Rock 100%")
        assert "Lead" not in ann.screen
    shown = await asyncio.to_thread(
        run, "play", server.url, f"--token={bea.token}", "--show", "record"
    )
    assert shown.lines[-1].endswith("Ann      first to 2  Lost 1-0, you resigned")


async def test_an_invite_is_held_while_the_window_has_no_focus(server, until):
    server.start()
    async with terminal(server.url) as ann, Client(server.url, name="Bea") as bea:
        await ann.sees("Invite a friend")
        await ann.press("down", "enter")
        await ann.sees("#/invite/")
        ann.type("\x1b[O")
        await ann.press()
        await ann.game.state.errands.once_caught_up((heard := asyncio.Event()).set)
        await heard.wait()
        await bea.accept(ann.screen.partition("#/invite/")[2].split()[0])
        await ann.sees("Bea took your invite")
        ann.type("\x1b[I")
        await ann.sees("Your move")


async def test_a_bot_is_left_for_a_person_with_no_loss_and_their_new_name_shows(server):
    server.start()
    opening = Opening("bot", m.FirstTo(3), "statue")
    async with terminal(server.url, opening) as ann, Client(server.url, name="Bea") as bea:
        await ann.sees("Your move")
        await bea.challenge(to="Ann")
        await ann.sees("Bea challenges you, first to 3. Press A.")
        await ann.press("a", "y")
        await ann.is_told("You stopped at 0-0. It is no win and no loss.")
        await bea.rename("Cy")
        await ann.sees("Cy", "Your move")


async def test_a_spectator_is_offered_the_rematch(server, until):
    server.start()
    async with Client(server.url, name="Bea") as bea:
        await bea.challenge(bot="statue", first_to=1)
        await until(bea, m.RoundStarted)
        async with terminal(server.url, Opening("watch", m.FirstTo(1), bea.fight.id)) as ann:
            await ann.sees("Watching")
            await bea.throw("rock")
            await until(bea, m.FightEnded)
            await bea.rematch()
            await ann.sees("statue won 1-0", "Press A to watch")
            await ann.press("a")
            await ann.sees("Watching")


async def test_being_away_lasts_across_a_drop(scripted, until):
    async with Client(scripted.url) as client:
        await client.set_away(True)
        scripted.drop()
        await until(client, Disconnected)
        await until(client, m.Welcome)
    assert [hello.get("away") for hello in scripted.hellos] == [None, True]


async def test_an_opponent_who_left_is_named_and_an_old_lobbys_complaint_is_not_shown(scripted):
    async with terminal(scripted.url, bots=[]) as ann:
        await scripted.say(
            m.Error("bad_message", "There is no such request as presence."),
            m.ChallengeOpened("C", 60, "direct", m.FirstTo(1), BOB),
            m.ChallengeClosed("C", "expired", left=True),
        )
        await ann.is_told("Bob")
        assert ann.notices == ["Bob has left."]
