"""The options and output that `play`, `connect` and `verify` share."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from .failure import fail

if TYPE_CHECKING:
    from ..client.address import Address
    from ..client.opening import Kind, Opening
    from ..game.scoring import Format

Password = Annotated[
    str | None,
    typer.Option(
        envvar="THROWDOWN_PASSWORD", metavar="TEXT", help="The lobby's password, if it has one."
    ),
]
Token = Annotated[
    str | None,
    typer.Option(
        metavar="TEXT", help="Be the player with this token or sign-in link, from now on."
    ),
]
Bot = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Fight this built-in bot. `throwdown bots` lists them."),
]
Challenge = Annotated[
    str | None, typer.Option(metavar="PLAYER", help="Challenge this player, who must be online.")
]
Casual = Annotated[
    bool, typer.Option("--casual", help="Make your challenges casual: they change no rating.")
]
FirstTo = Annotated[
    int | None,
    typer.Option(min=1, max=50, metavar="N", help="Fight to N wins. The default is 3."),
]
Rounds = Annotated[
    int | None, typer.Option(min=1, max=1000, metavar="N", help="Fight N rounds instead.")
]


def chosen_format(first_to: int | None, rounds: int | None) -> "Format":
    from ..game.scoring import format_of

    if first_to and rounds:
        fail("Give --first-to or --rounds, not both.", 2)
    return format_of(first_to, rounds)


def chosen_opening(
    address: "Address | None",
    format_: "Format",
    asked: dict["Kind", str | bool | None],
    *,
    casual: bool,
) -> "Opening | None":
    """The one fight or party that the options, or the link, ask for."""
    from ..client.opening import Opening

    if address:
        asked = {**asked, "accept": address.invite, "watch": address.fight, "party": address.party}
        asked["daily"] = asked.get("daily") or address.daily
    if casual and asked.get("accept"):
        fail("--casual is for your own challenges. An invite is as its sender made it.", 2)
    openings = [
        Opening(kind, format_, target if isinstance(target, str) else "", casual)
        for kind, target in asked.items()
        if target not in (None, False)
    ]
    if len(openings) > 1:
        fail("Ask for one opponent: a bot, a player, an invite or a link, not several.", 2)
    return next(iter(openings), None)


def say(line: str) -> None:
    """Print a line that may hold other people's text, in whatever encoding the output has."""
    from ..game.text import printable

    encoding = sys.stdout.encoding if sys.stdout else "utf-8"
    try:
        print(printable(line).encode(encoding, "replace").decode(encoding), flush=True)
    except BrokenPipeError:
        raise  # Typer leaves quietly.
    except OSError as error:
        sys.stdout = None  # Or Python would try the line again as it exits.
        fail(f"Cannot write the output: {error.strerror}.")


def warn(line: str) -> None:
    typer.echo(f"throwdown: {line}", err=True)


def explain(error: Exception, password: str | None) -> str:
    """A client's error, with the option that mends it."""
    match getattr(error, "code", None):
        case "bad_password" if password:
            return "That is not this lobby's password."
        case "bad_password":
            return "This lobby has a password. Give it with --password or THROWDOWN_PASSWORD."
        case "name_taken" | "bad_name":
            return f"{error} (Use --name.)"
        case "token_replaced":
            return f"{error} Give it with --token."
        case "bad_token":
            return f"{error} If you have a newer token or sign-in link, give it with --token."
        case "banned":
            return f"{error} Only the host can undo that. Offline, `throwdown play` still works."
        case _:
            return str(error)
