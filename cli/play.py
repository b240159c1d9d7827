"""`throwdown play`"""

from typing import Annotated, Literal

import typer

from . import player_options as shared
from .failure import fail


def play(
    url: Annotated[
        str | None,
        typer.Argument(
            metavar="URL",
            help="A lobby (HOST or HOST:PORT), or any link from it: a party's, an invite's...",
        ),
    ] = None,
    bot: shared.Bot = None,
    challenge: shared.Challenge = None,
    invite: Annotated[bool, typer.Option("--invite", help="Get a link for a friend.")] = False,
    first_to: shared.FirstTo = None,
    rounds: shared.Rounds = None,
    plain: Annotated[
        bool,
        typer.Option(
            "--plain", help="Play one fight, a move a line. The default when there is no terminal."
        ),
    ] = False,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Set or change your name.")
    ] = None,
    remember: Annotated[
        bool | None,
        typer.Option(
            "--remember/--no-remember",
            help="Let the bots learn from your earlier fights, or not, from now on.",
        ),
    ] = None,
    forget: Annotated[
        bool, typer.Option("--forget", help="Have the bots forget your fights so far.")
    ] = False,
    password: shared.Password = None,
    token: shared.Token = None,
    show: Annotated[
        Literal["ranks", "record", "tells"] | None,
        typer.Option(help="Print the ranks, your record or your tells, and play no fight."),
    ] = None,
) -> None:
    """Play in the terminal: in the lobby at URL, or offline against the bots.

    \b
    Examples:
      throwdown play
      throwdown play --bot champion --rounds 100
      throwdown play 192.168.1.20 --name Ann
      printf 'r\\np\\ns\\n' | throwdown play --bot statue --rounds 3
    """
    import asyncio

    from ..client import ClientError
    from ..client.address import parse_address
    from ..client.sign_in import Login
    from ..server.errors import StartupError
    from .terminal_setup import has_terminal, play_at, show_report

    format_ = shared.chosen_format(first_to, rounds)
    if url is None and (challenge is not None or invite or token):
        fail("--challenge, --invite and --token need a lobby's URL.", 2)
    try:
        address = None if url is None else parse_address(url)
        token = token or (address.token if address else None)
        login = Login(password, token and token.strip(), name, remember=remember, forget=forget)
        opening = shared.chosen_opening(
            address, format_, {"bot": bot, "player": challenge, "invite": invite}
        )
        if show and opening:
            fail("--show plays no fight, so it takes no opponent.", 2)
        plain = plain or not has_terminal()
        asyncio.run(
            show_report(address, login, show)
            if show
            else play_at(address, login, format_, opening, plain=plain)
        )
    except (ClientError, StartupError) as error:
        fail(shared.explain(error, password))
