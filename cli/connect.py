"""`throwdown connect`"""

from typing import Annotated

import typer

from . import player_options as shared
from .bot_options import DEFAULT_MEMORY, Memory, MoveClock, StopSignals, chosen_limits
from .failure import fail


def connect(
    file: Annotated[
        str,
        typer.Argument(
            metavar="BOT", help="FILE.py, FILE.py:Class, FILE.js, run:COMMAND or a folder."
        ),
    ],
    url: Annotated[
        str,
        typer.Argument(
            metavar="URL", help="A lobby (HOST or HOST:PORT), an invite or a party's link."
        ),
    ],
    bot: shared.Bot = None,
    challenge: shared.Challenge = None,
    anyone: Annotated[
        bool, typer.Option("--anyone", help="Post an open challenge in the lobby.")
    ] = False,
    first_to: shared.FirstTo = None,
    rounds: shared.Rounds = None,
    casual: shared.Casual = False,
    fights: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Leave after N fights. A contest is one.")
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="The bot's name. The default is its class's."),
    ] = None,
    password: shared.Password = None,
    token: shared.Token = None,
    move_clock: MoveClock = 0,
    memory: Memory = DEFAULT_MEMORY,
) -> None:
    """Put your own bot into a lobby. Its code runs only on this machine.

    It accepts every challenge sent to it, until Ctrl-C, which resigns any fight. Given an opponent,
    it fights once and leaves, unless --fights asks for more. Given a party's link, it joins,
    and plays every contest until the party closes.

    \b
    Examples:
      throwdown connect copycat.py localhost
      throwdown connect copycat.py localhost --bot markov --rounds 200 --fights 5
    """
    import asyncio
    import secrets
    from contextlib import closing
    from dataclasses import replace

    from ..bots.arena.conventions.loading import pick_one
    from ..bots.arena.entrant import Assignment, BrokenBotError
    from ..bots.arena.entries import enter_one
    from ..bots.arena.processes.fighter import BotProcess, bots_in
    from ..bots.arena.processes.launchers import Launcher, new_launcher
    from ..client import ClientError, RefusedError
    from ..client.address import parse_address
    from ..client.bot_runner import BotRunner
    from ..client.identity import TokenFile
    from ..client.sign_in import Login, sign_in

    stop = StopSignals()

    async def run(launcher: Launcher) -> None:
        address = replace(parse_address(url), fight=None, daily=False)
        format_ = shared.chosen_format(first_to, rounds)
        opening = shared.chosen_opening(
            address, format_, {"bot": bot, "player": challenge, "open": anyone}, casual=casual
        )
        one_fight = opening is not None and opening.kind != "party"
        if (first_to or rounds or casual) and not one_fight:
            fail("--first-to, --rounds and --casual need --bot, --challenge or --anyone.", 2)
        limits, given = chosen_limits(move_clock, memory), enter_one(file)
        entrant, *others = bots = await bots_in(given, launcher, limits)
        if others:
            fail(f"{given.place()}: {pick_one(given, [each.name for each in bots])}")

        def seat(most_rounds: int) -> BotProcess:
            assignment = Assignment(entrant, most_rounds, secrets.randbits(32), limits)
            return BotProcess(launcher, assignment, lambda line: typer.echo(line, err=True))

        bot_name = entrant.name if name is None else name
        saved = TokenFile.of(address.server, bot_name)
        login = Login(password, token and token.strip(), bot_name, bot=True)
        try:
            login = await sign_in(address.url, login, saved, shared.warn)
        except RefusedError as error:
            if error.code != "bad_name" or name is not None:
                raise
            login = await sign_in(address.url, replace(login, name=None), saved, shared.warn)
            shared.warn(f"The lobby refused the bot's own name, and made one up. {error}")
        async with login.client(address.url) as client:
            runner = BotRunner(client, seat, opening, shared.say)
            stop.cancel_this_task()
            await runner.run(fights or (1 if one_fight else None))

    try:
        with closing(new_launcher()) as launcher:
            asyncio.run(run(launcher))
    except asyncio.CancelledError:
        raise typer.Exit(stop.status) from None
    except (BrokenBotError, ClientError) as error:
        fail(shared.explain(error, password))
