"""`throwdown connect`"""

from typing import Annotated

import typer

from . import player_options as shared
from .failure import fail


def connect(
    file: Annotated[
        str, typer.Argument(metavar="FILE.py", help="Your bot. FILE.py:Class picks one of several.")
    ],
    url: Annotated[
        str,
        typer.Argument(metavar="URL", help="A lobby (HOST, HOST:PORT or its link), or an invite."),
    ],
    bot: shared.Bot = None,
    challenge: shared.Challenge = None,
    anyone: Annotated[
        bool, typer.Option("--anyone", help="Post an open challenge in the lobby.")
    ] = False,
    first_to: shared.FirstTo = None,
    rounds: shared.Rounds = None,
    fights: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Leave after N fights.")
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="The bot's name. The default is its class's."),
    ] = None,
    password: shared.Password = None,
    token: shared.Token = None,
) -> None:
    """Put your own bot into a lobby. Its code runs only on this machine.

    It accepts every challenge sent to it, until Ctrl-C. Given an opponent, it fights once and
    leaves, unless --fights asks for more.

    \b
    Examples:
      throwdown connect copycat.py localhost
      throwdown connect copycat.py localhost --bot markov --rounds 200 --fights 5
    """
    import asyncio
    from dataclasses import replace

    from ..bots.outsider import BrokenBotError, load_entrant
    from ..client import ClientError
    from ..client.address import parse_address
    from ..client.bot_runner import BotRunner
    from ..client.identity import TokenFile
    from ..client.sign_in import Login, sign_in

    async def run() -> None:
        address = replace(parse_address(url), fight=None)
        format_ = shared.chosen_format(first_to, rounds)
        opening = shared.chosen_opening(
            address, format_, {"bot": bot, "player": challenge, "open": anyone}
        )
        if (first_to or rounds) and not opening:
            fail("--first-to and --rounds need --bot, --challenge or --anyone.", 2)
        entrant = load_entrant(file)
        bot_name = entrant.name if name is None else name
        saved = TokenFile.of(address.server, bot_name)
        login = Login(password, token and token.strip(), bot_name, bot=True)
        login = await sign_in(address.url, login, saved, shared.warn)
        async with login.client(address.url) as client:
            runner = BotRunner(client, entrant.build, opening, shared.say)
            await runner.run(fights or (1 if opening else None))

    try:
        asyncio.run(run())
    except (BrokenBotError, ClientError) as error:
        fail(shared.explain(error, password))
