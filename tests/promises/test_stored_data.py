"""What users stored with a release opens, whole, in every later one."""

import asyncio
import json
import shutil
from types import SimpleNamespace

import pytest

from support import postgres
from support.commands import admin, query, until, win_a_fight
from support.players import invite, play_round, start_fight
from throwdown.server.store.sqlite.database import ROUNDS_FILED_AT_ONCE

# Several of these look alike, and one day may count as the same name.
NAMES = ["Ann", "\u0410nn", "Ian", "lan", "Zoë", "Zoe", "O\u2019Hara", "Straße", "李雷", "Bob 🦊"]
NO_LIMITS = ("--rate-limit", "0", "--round-clock", "600")


async def stop_against_a_bot(player):
    await player.send("challenge", bot="statue", rounds=100)
    fight = (await player.expect("fight_joined", challenge=None))["fight"]
    await player.expect("round_started", fight=fight)
    await player.send("throw", fight=fight, round=1, move="scissors")
    await player.expect("revealed", fight=fight)
    await player.send("resign", fight=fight)
    await player.expect("fight_ended", fight=fight, stopped=True)
    return fight


def journal(db):
    """From a copy, since looking at a crashed database repairs it."""
    (copy := db.parent / "copy").mkdir(exist_ok=True)
    for file in db.parent.glob(f"{db.name}*"):
        shutil.copy(file, copy)
    return query(copy / db.name, "SELECT round FROM new_rounds")


async def crash_in_mid_fight(server, join, ann, bob):
    """Leaves a live fight with some rounds filed, and the last one still in the journal."""
    fight = await start_fight(ann, bob, first_to=2)
    shown = [await play_round(ann, bob, fight, 1, "paper", "rock")]
    await until(lambda: not query(server.db, "SELECT 1 FROM new_rounds"), "the round to be filed")
    while True:
        shown.append(await play_round(ann, bob, fight, len(shown) + 1, "rock", "rock"))
        if len(shown) <= ROUNDS_FILED_AT_ONCE:
            continue
        server.stop()
        if journal(server.db):
            return fight, shown
        server.start(*NO_LIMITS)
        ann, bob = [await join(server.socket_url, token=each.token) for each in (ann, bob)]


@pytest.fixture
async def past(release, old_server, join):
    """All that the release's server showed while it wrote the database."""

    def old_admin(*arguments):
        return asyncio.to_thread(release.throwdown, "admin", *arguments, "--db", old_server.db)

    url = old_server.start(*NO_LIMITS).socket_url
    players = [await join(url, name) for name in NAMES]
    ann, bob, host, private = players[:4]
    deleted, banned = await join(url, "Gone"), await join(url, "Rude")

    pruned = await win_a_fight(ann, bob)
    query(old_server.db, "UPDATE fights SET ended_at = ended_at - 9 * 86400")
    fights = [pruned, await stop_against_a_bot(ann)]
    fights += [await win_a_fight(*pair) for pair in ((bob, ann), (deleted, ann), (banned, bob))]
    await deleted.send("delete_account")
    await deleted.expect("signed_out")
    await private.send("remember", on=False)
    await private.expect("account")
    code = await invite(host, rounds=7)
    *_, export = await asyncio.gather(
        old_admin("prune", "--older-than", "5"),
        old_admin("ban", "Rude"),
        old_admin("export", "--format", "json"),
    )
    await banned.expect("signed_out")

    paths = [
        *("api/bots", "api/leaderboard", "api/tells", f"api/invites/{code}"),
        *(f"api/fights/{fight}" for fight in fights),
        *(f"api/players/{each.id}{tail}" for each in players for tail in ("", "/fights")),
    ]
    as_ann = {"Throwdown-Token": ann.token}
    pages = {path: old_server.get_json(path, as_ann) for path in paths}
    assert pages[f"api/fights/{pruned}"]["pruned"]
    assert len(pages["api/leaderboard"]["players"]) == 2
    live, shown = await crash_in_mid_fight(old_server, join, ann, bob)
    return SimpleNamespace(
        players=players,
        deleted=deleted,
        banned=banned,
        invite=code,
        pages=pages,
        export=json.loads(export),
        live=live,
        shown=shown,
    )


def as_known_to(then, now):
    """`now` without the fields that were added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_known_to(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [*map(as_known_to, then, now)]
    return now


def check_pages(past, server):
    for path, then in past.pages.items():
        now = server.get_json(path, {"Throwdown-Token": past.players[0].token})
        if "bots" in then:  # There may be more of them, and they may have been improved.
            names = {bot["name"] for bot in then["bots"]}
            now["bots"] = [bot for bot in now["bots"] if bot["name"] in names]
        if path == "api/bots":
            then, now = ({bot["name"] for bot in page["bots"]} for page in (then, now))
        assert as_known_to(then, now) == then, path


async def check_names(players, caller):
    for player in players:
        await caller.send("challenge", to=player.name)
        await player.expect("challenged")
        assert await caller.refused("rename", name=player.name.upper()) == "name_taken"


@pytest.mark.parametrize("moved", [False, True], ids=["in place", "copied to PostgreSQL"])
async def test_a_releases_database_opens_whole(past, server, join, moved):
    # Before any server has upgraded it.
    first, version = past.players[0], query(server.db, "PRAGMA user_version")
    for old, new in ((first.name, "Renamed"), ("Renamed", first.name)):
        admin(server.db, "rename", old, new)
    assert first.name in admin(server.db, "list")
    admin(server.db, "prune", "--older-than", "10000")
    export = json.loads(admin(server.db, "export", "--format", "json"))
    assert as_known_to(past.export, export) == past.export
    file = server.db
    if moved:
        server.db = postgres.server().blank_database()
        admin(file, "copy", "--to", server.db)
    assert query(file, "PRAGMA user_version") == version

    url = server.start(*NO_LIMITS).socket_url
    players = [await join(url, token=each.token) for each in past.players]
    for then, now in zip(past.players, players, strict=True):
        assert (now.id, now.name) == (then.id, then.name)
    assert [each.name for each in players if not each.welcome["remember"]] == ["lan"]
    check_pages(past, server)
    export = json.loads(admin(server.db, "export", "--format", "json"))
    assert as_known_to(past.export, export) == past.export

    newcomer = await join(url, hello=False)
    assert await newcomer.refused("hello", token=past.deleted.token) == "bad_token"
    assert await newcomer.refused("hello", token=past.banned.token) == "banned"
    await check_names(players, await newcomer.hello("Gone"))

    ann, bob, host, *_ = players
    await newcomer.send("accept", challenge=past.invite)
    await host.expect("fight_joined", challenge=past.invite, format={"rounds": 7})

    history = (await ann.expect("fight_joined", fight=past.live, seat=0))["history"]
    assert [(each["moves"], each["salts"]) for each in history] == [
        (each["moves"], each["salts"]) for each in past.shown
    ]
    await play_round(ann, bob, past.live, len(history) + 1, "paper", "rock")
    ended = await ann.expect("fight_ended", fight=past.live, winner=0, score=[2, 0])
    assert ended["ratings"][0]["before"] == past.pages[f"api/players/{ann.id}"]["rating"]


@pytest.mark.parametrize("where", ["in a lobby", "offline"])
def test_the_terminal_is_still_the_player_that_a_release_saved(
    where, release, today, server, tmp_path
):
    url = [server.start().url] if where == "in a lobby" else []
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path / "home"))
    fight = ("play", *url, "--bot", "statue", "--first-to", "1")
    release.throwdown(*fight, "--name", "Ann", stdin="s\n", env=home)
    lines = today.throwdown(*fight, stdin="s\n", env=home).splitlines()
    assert (lines[0], lines[-1]) == ("Ann against statue (bot), first to 1.", "You won 1-0")
