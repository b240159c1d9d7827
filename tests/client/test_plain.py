"""Plain mode, as real processes. The statue always throws paper."""

import signal
import stat
import subprocess

import pytest

from support.process import THROWDOWN, free_port
from throwdown.client import Client
from throwdown.client import messages as m

STATUE = ("play", "--bot", "statue")


def token_files(home):
    return list(home.rglob("*.token"))


def test_moves_are_read_as_people_type_them_and_nonsense_costs_no_round(run):
    typed = b"\xef\xbb\xbfs\r\n\r\nlizard\r\nRock\r\n\xff\x1b[2J\n SCISSORS \r\n  \nS"
    game = run(*STATUE, stdin=typed)
    assert (game.returncode, game.lines[-1], game.errors) == (0, "You won 3-1", [])
    assert sum("is not a move" in line for line in game.lines) == 2
    assert "Round 1. Your move?" in game.lines
    assert b"\x1b" not in game.stdout


@pytest.mark.parametrize(
    ("format_", "typed", "result"),
    [
        (["--first-to", 1], b"r\n", "You lost 0-1"),
        (["--rounds", 2], b"r\ns\n", "You drew 1-1"),
        (["--rounds", 9], b"s\nquit\ns\n", "You stopped at 1-0"),
        ([], b"s\n", "You lost 1-0"),
    ],
)
def test_the_last_line_is_the_result_with_the_players_score_first(run, format_, typed, result):
    assert run(*STATUE, *format_, stdin=typed).lines[-1] == result


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
async def test_an_interrupted_offline_game_is_not_in_the_way_of_the_next(start, run, how):
    first = await start("play", "--name", "Ann", "--rounds", 9)
    first.type("r")
    await first.expect("Round 2")
    first.process.send_signal(how)
    await first.finish()
    second = run(*STATUE, "--first-to", 1, stdin=b"s\n")
    assert second.lines[0] == "Ann against statue (bot), first to 1."
    assert second.lines[-1] == "You won 1-0"


async def test_a_second_offline_game_plays_and_spoils_nothing(start, run):
    first = await start(*STATUE, "--name", "Ann", "--first-to", 1)
    await first.expect("Your move?")
    second = run(*STATUE, "--first-to", 1, stdin=b"r\n")
    assert second.lines[-1] == "You lost 0-1"
    assert "will not be kept" in second.errors[0]
    first.type("s")
    assert (await first.finish(), first.lines[-1]) == (0, "You won 1-0")
    assert run(*STATUE).lines[0].startswith("Ann against")


def test_offline_bots_remember_between_runs_until_told_not_to(run):
    def first_reason(*flags):
        game = run("play", "--bot", "conditional-0", "--rounds", 1, *flags, stdin=b"r\n")
        return next(line for line in game.lines if "Why" in line).partition("Why")[2]

    blank = first_reason()
    run(*STATUE, "--rounds", 20, stdin=b"r\n" * 20)
    assert first_reason() != blank
    assert first_reason("--no-remember") == blank
    assert first_reason("--remember") != blank
    assert first_reason("--forget") == blank


def test_a_command_imports_only_what_it_needs(server, run, monkeypatch):
    def heavy_imports(*arguments):
        loaded = {line.rpartition("|")[2].strip() for line in run(*arguments).errors}
        return loaded & {"aiosqlite", "numpy", "textual", "websockets"}

    server.start()
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    assert heavy_imports("play", "--help") == set()
    assert heavy_imports(*STATUE, server.url) == {"websockets"}


def test_a_closed_pipe_ends_the_game_quietly():
    with subprocess.Popen(
        [THROWDOWN, *STATUE], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as game:
        game.stdout.close()
        assert game.communicate(b"s\n" * 3)[1] == b""


def test_one_identity_is_kept_for_a_server_and_only_its_owner_can_read_it(server, run, home):
    server.start()
    run(*STATUE, server.url, "--name", "Ann")
    assert run(*STATUE, f"localhost:{server.port}").lines[0].startswith("Ann against")
    assert run(*STATUE, server.socket_url, "--name", "Zoë").lines[0].startswith("Zoë against")
    (file,) = token_files(home)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (file, file.parent)] == [0o600, 0o700]


async def test_a_token_from_the_host_is_used_from_then_on_and_the_old_one_kept(server, run, home):
    server.start()
    async with Client(server.url, name="Bea") as bea:
        pass
    run(*STATUE, server.url, "--name", "Ann")
    (file,) = token_files(home)
    anns = file.read_text()
    assert run(*STATUE, server.url, "--token", "wrong").returncode == 1
    assert file.read_text() == anns
    run(*STATUE, f"{server.url}#/carry/{bea.token}")
    assert run(*STATUE, server.url).lines[0].startswith("Bea against")
    assert file.with_suffix(".old").read_text() == anns


def test_a_token_that_the_server_has_forgotten_does_not_stop_play(server, run, home):
    server.start()
    run(*STATUE, server.url)
    token_files(home)[0].write_text("forgotten")
    game = run(*STATUE, server.url, stdin=b"s\n" * 3)
    assert game.lines[-1] == "You won 3-0"
    assert "you are a new player" in game.errors[0]


def test_each_failure_gets_one_clear_line(server, run):
    server.start("--password", "sesame")
    lobby = [server.url, "--password", "sesame"]
    for arguments, cause in [
        ([f"127.0.0.1:{free_port()}"], "nothing is listening"),
        ([f"https://127.0.0.1:{server.port}"], "try http://"),
        ([server.url], "--password or THROWDOWN_PASSWORD"),
        ([server.url, "--password", "wrong"], "not this lobby's password"),
        ([*lobby, "--bot", "nobody"], "bot"),
        ([*lobby, "--name", "statue"], "--name"),
        ([f"{server.url}#/invite/0000000000", *lobby[1:]], "has expired"),
        ([*lobby, "--bot", "dice", "--invite"], "one opponent"),
        (["--first-to", 2, "--rounds", 2], "not both"),
    ]:
        refused = run("play", *arguments)
        assert (refused.returncode > 0, refused.lines, len(refused.errors)) == (True, [], 1)
        assert cause in refused.errors[0]


async def test_an_invite_link_joins_that_fight(server, start, until):
    server.start()
    async with Client(server.url, name="Bea") as bea:
        await bea.challenge(invite=True, first_to=1)
        guest = await start("play", (await until(bea, m.ChallengeOpened)).link)
        guest.type("paper")
        await until(bea, m.RoundStarted)
        await bea.throw("rock")
        assert (await guest.finish(), guest.lines[-1]) == (0, "You won 1-0")


async def test_an_invite_outlives_a_restart_and_a_spectator_hears_the_result(server, start, until):
    server.start()
    host = await start("play", server.url, "--name", "Ann", "--invite", "--first-to", 1)
    code = (await host.expect("#/invite/")).rpartition("/")[2]
    server.stop()
    server.start()
    await host.expect("Connected again")
    async with Client(server.url, name="Bea") as bea:
        await bea.accept(code)
        await until(bea, m.RoundStarted)
        async with Client(server.url) as somebody:
            link = f"{server.url}#/fight/{bea.fight.id}"
            fan = await start("play", link, f"--token={somebody.token}")
        await fan.expect("Ann against Bea")
        await bea.throw("rock")
        host.type("s")
        assert (await host.finish(), host.lines[-1]) == (0, "You lost 0-1")
        assert (await fan.finish(), fan.lines[-1]) == (0, "Bea won 1-0")


async def test_the_watcher_steps_in_and_the_fight_outlives_a_restart(server, start):
    server.start("--bot-after", "0")
    game = await start("play", server.url, "--rounds", 2)
    await game.expect("watcher (bot)")
    game.type("r")
    await game.expect("Round 2")
    server.stop()
    server.start()
    await game.expect("Connected again")
    await game.expect("Round 2. Your move?")
    game.type("p")
    assert await game.finish() == 0
    assert "Seals matched in 2 of 2 rounds." in game.lines
