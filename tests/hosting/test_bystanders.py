"""Whatever one address repeats, everyone else's fights go on."""

import asyncio
import json
import sys
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from subprocess import PIPE
from typing import get_args
from urllib.parse import urlsplit

from hosting.crowd import Crowd

from support.commands import SOAK, sized
from support.parties import open_party, play_out
from support.players import challenge_bot, throw_rocks
from throwdown.game.protocol.requests import Request
from throwdown.server.sessions.prices import ROUTES

PEST = Path(__file__).with_name("pest.py")
# Over minutes, shorter fights would run into the limit on fights against bots.
FIGHT_LENGTH = sized(20, 60)
MARGIN = 0.05
ADDRESSES = cycle(range(1, 255))
TYPES = [kind.__dataclass_fields__["type"].default for kind in get_args(Request)]
ABOUT_A_PARTY = [
    *("join_party", "leave_party", "watch_party", "take_over", "close_party"),
    *("call_off", "enter_contest", "withdraw"),
]


def costliest(fight, player, party, contest, replay):
    """By request and by route, what asks most of the server. A new one must be added here."""
    challenge = {"challenge": "0" * 20}
    fields = {
        "hello": {"token": player.token},
        "challenge": {"invite": True},
        **dict.fromkeys(("accept", "decline", "cancel", "skip_wait"), challenge),
        "throw": {"fight": fight, "round": 1, "move": "rock"},
        **{type_: {"fight": fight} for type_ in ("resign", "rematch", "watch", "unwatch")},
        "emote": {"fight": fight, "emote": "gg"},
        "presence": {"away": False},
        "rename": {"name": "👩\u200d🚀" * 24},
        "remember": {"on": True},
        "draw_qr": {"text": "😀" * 400},
        **{type_: {} for type_ in ("watch_lobby", "forget", "delete_account", "ping")},
        "leave_hand": {"moves": ["rock"] * 9},
        "dismiss_hand": {"fight": fight},
        "play_daily": {},
        "play_rung": {"bot": "champion"},
        **{type_: {"player": player.id} for type_ in ("block", "unblock", "report_name")},
        "prefer": {"mute_emotes": True},
        "open_party": {},
        **{type_: {"party": party} for type_ in ABOUT_A_PARTY},
        "lock_party": {"party": party, "on": False},
        **{type_: {"party": party, "player": ""} for type_ in ("remove_member", "hand_over")},
        "start_contest": {"party": party, "kind": "league"},
        "cheer": {"party": party, "emote": "wow"},
    }
    paths = {
        "metrics": "/metrics",
        "fights": f"/api/fights/{fight}",
        "parties": f"/api/parties/{party}/members",
        "contests": f"/api/contests/{contest}",
        "invites": "/api/invites/0000000000",
        "players": f"/api/players/{player.id}/fights",
        **{route: f"/api/{route}" for route in ("bots", "me", "leaderboard", "tells")},
        **{route: f"/api/{route}" for route in ("hands", "daily", "ladder")},
    }
    for type_ in TYPES:
        first = [] if type_ == "hello" else [{"type": "hello"}]
        if type_ in ("cheer", "start_contest"):
            first.append({"type": "join_party", "party": party})
        yield type_, {"first": first, "repeat": {"type": type_, **fields[type_]}}
    for path in (
        *(paths[route] for route in ROUTES),
        "/",
        f"/?{urlsplit(replay).query}",
        "/healthz",
    ):
        yield path, {"path": path, "token": player.token}


async def p99_during(crowd, seconds):
    crowd.waits.clear()
    await asyncio.sleep(seconds)
    await crowd.play_on()
    return quantiles(crowd.waits, n=100, method="inclusive")[-1]


async def one_trial(crowd, server, name, plan):
    command = (PEST, server.port, f"192.0.2.{next(ADDRESSES)}", sized(10, 190))
    pest = await asyncio.create_subprocess_exec(
        sys.executable, "-IS", *map(str, command), stdin=PIPE, stdout=PIPE
    )
    pest.stdin.write(f"{json.dumps(plan)}\n".encode())
    assert await pest.stdout.readline() == b"answered\n"
    p99 = await p99_during(crowd, sized(0.1, 8))
    received, _ = await pest.communicate(b"\n")
    print(f"{name[:20]:20} p99 {p99 * 1000:5.1f} ms {int(received) / 1e6:6.1f} MB")
    return p99


async def p99_beside_pest(quiet, *trial):
    """Two hiccups of the machine can decide so short a trial, so a slow one is run twice more."""
    p99s = [await one_trial(*trial)]
    if SOAK and p99s[0] >= quiet + MARGIN:
        p99s += [await one_trial(*trial) for _ in range(2)]
    return median(p99s)


async def test_no_request_or_route_that_one_address_repeats_stops_a_fight(server, join):
    server.start("--rate-limit", "0")
    ann, rounds = await join(server.socket_url), sized(100, 1000)
    await throw_rocks(ann, fight := await challenge_bot(ann, "dice", rounds=rounds), rounds)
    await ann.expect("fight_ended")
    guests = [await join(server.socket_url) for _ in range(sized(3, 150))]
    party = await open_party(ann, *guests)
    await ann.send("start_contest", party=party, kind="league", first_to=1, pause=0)
    contest = (await play_out(ann, *guests))[0]["contest"]
    replay = json.loads(server.get(f"api/fights/{fight}/link"))["link"]
    server.stop()

    server.start("--trusted-proxies", "127.0.0.1", "--round-clock", str(sized(10, 3)))
    async with Crowd(server, 10, rounds=FIGHT_LENGTH, think=0.05).playing() as crowd:
        quiet, p99s = await p99_during(crowd, sized(0, 10)), {}
        for name, plan in costliest(fight, ann, party, contest, replay):
            p99s[name] = await p99_beside_pest(quiet, crowd, server, name, plan)
        await crowd.finish()
    print(f"quiet: p99 {quiet * 1000:.1f} ms")
    # Only the soak can expect a quiet machine.
    assert not SOAK or max(p99s.values()) < quiet + MARGIN


async def test_nor_does_playing_the_costliest_bots_flat_out(server):
    server.start("--trusted-proxies", "127.0.0.1", "--round-clock", str(sized(10, 3)))
    async with Crowd(server, 10, rounds=FIGHT_LENGTH, think=0.05).playing() as crowd:
        quiet, p99s = await p99_during(crowd, sized(0, 10)), []
        for bot in ("lstm", "champion"):
            plan = {"first": [{"type": "hello"}, {"type": "challenge", "bot": bot, "rounds": 1000}]}
            p99s.append(await p99_beside_pest(quiet, crowd, server, bot, plan))
    assert not SOAK or max(p99s) < quiet + MARGIN
