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
    ahead: Annotated[
        str | None,
        typer.Option(
            metavar="MOVES",
            help="Leave 1, 3, 5, 7 or 9 throws for a friend to play later, and print the link. "
            "With a played hand's link, send them back to its other player.",
        ),
    ] = None,
    withdraw: Annotated[
        bool, typer.Option("--withdraw", help="Withdraw or decline the hand whose link is given.")
    ] = False,
    daily: Annotated[
        bool, typer.Option("--daily", help="Start or resume your one try at today's bot.")
    ] = False,
    rung: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Play this bot's rung of the ladder, or your `next`."),
    ] = None,
    first_to: shared.FirstTo = None,
    rounds: shared.Rounds = None,
    casual: shared.Casual = False,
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
        Literal["ranks", "record", "tells", "hands", "daily", "ladder"] | None,
        typer.Option(help="Print that report, and play no fight."),
    ] = None,
) -> None:
    """Play in the terminal: in the lobby at URL, or offline against the bots.

    \b
    Examples:
      throwdown play
      throwdown play --bot champion --rounds 100
      throwdown play --daily
      throwdown play 192.168.1.20 --name Ann
      throwdown play 192.168.1.20 --ahead rock,paper,rock
      printf 'r\\np\\ns\\n' | throwdown play --bot statue --rounds 3
    """
    import asyncio

    from ..client import ClientError
    from ..client.address import parse_address
    from ..client.opening import Kind
    from ..client.sign_in import Login
    from ..server.errors import StartupError
    from .solo import hand_errand
    from .terminal_setup import has_terminal, play_at, run_errand, show_report

    format_ = shared.chosen_format(first_to, rounds)
    if url is None and (challenge is not None or invite or token):
        fail("--challenge, --invite and --token need a lobby's URL.", 2)
    errand = ahead is not None or withdraw
    if (errand or daily or rung is not None) and (first_to or rounds):
        fail("A hand, the daily bot and a rung have their own number of rounds.", 2)
    try:
        address = None if url is None else parse_address(url)
        token = token or (address.token if address else None)
        login = Login(password, token and token.strip(), name, remember=remember, forget=forget)
        asked: dict[Kind, str | bool | None] = {
            "bot": bot,
            "player": challenge,
            "invite": invite,
            "daily": daily,
            "rung": rung,
        }
        if errand:
            if show or any(each not in (None, False) for each in asked.values()):
                fail("--ahead and --withdraw play no fight, and go with no opponent or report.", 2)
            if not address:
                fail("--ahead and --withdraw need a lobby's URL.", 2)
            asyncio.run(run_errand(address, login, hand_errand(address, ahead, withdraw=withdraw)))
            return
        opening = shared.chosen_opening(address, format_, asked, casual=casual)
        if show and opening:
            fail("--show plays no fight, so it takes no opponent.", 2)
        plain = plain or not has_terminal()
        asyncio.run(
            show_report(address, login, show)
            if show
            else play_at(address, login, format_, opening, casual=casual, plain=plain)
        )
    except (ClientError, StartupError) as error:
        fail(shared.explain(error, password))
