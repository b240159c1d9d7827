"""Parties, played through the protocol."""

import asyncio
from random import Random

MOVES = ("rock", "paper", "scissors")


async def open_party(host, *guests):
    await host.send("open_party")
    party = (await host.expect("party_joined"))["party"]
    for guest in guests:
        await guest.send("join_party", party=party)
        await guest.expect("party_joined", party=party)
    return party


async def start_contest(lobby, size, kind, **rules):
    players = [await lobby.join(f"P{number}") for number in range(size)]
    party = await open_party(*players)
    await players[0].send("start_contest", party=party, kind=kind, **rules)
    return party, (await players[0].expect("contest_started"))["contest"], players


async def opponent_of(player, players, stage=1):
    status = await player.expect("contest_status", status="next", stage=stage)
    return next(each for each in players if each.id == status["opponent"]["id"])


async def play_out(*players, seed=0):
    """Each throws at random whenever asked. Returns their `contest_ended`s."""
    dice = Random(seed)

    async def play(player):
        while True:
            match message := await player.next():
                case {"type": "round_started", "fight": id_} | {
                    "type": "showdown_round",
                    "contest": id_,
                }:
                    move = dice.choice(MOVES)
                    await player.send("throw", fight=id_, round=message["round"], move=move)
                case {"type": "contest_ended"}:
                    return message

    return await asyncio.gather(*map(play, players))
