"""What `throwdown play` does about hands, the daily bot and the ladder outside a fight."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from ..client import Client, RefusedError, messages, wording
from ..client.address import Address
from ..client.errors import raise_if_failed
from ..client.opening import Opening
from ..client.terminal.solo_wording import read_hand
from ..game.protocol.codes import read_code
from ..game.rules import Move
from ..game.text import printable
from .failure import fail
from .player_options import say

NEXT_RUNG = "next"
_LOOK_FIRST = "See --show hands before you try again."


async def settle_opening(opening: Opening, client: Client) -> Opening:
    """Names the next rung, and turns a daily try that is over into a look at it."""
    if opening.kind == "daily" and (done := (await client.daily()).finished):
        return replace(opening, kind="watch", target=done.fight)
    if opening.kind == "rung" and opening.target.strip().lower() == NEXT_RUNG:
        ladder = await client.ladder()
        return replace(opening, target=ladder.next or ladder.rungs[-1].bot)
    return opening


def hand_errand(
    address: Address, ahead: str | None, *, withdraw: bool
) -> Callable[[Client], Awaitable[None]]:
    """What `--ahead` or `--withdraw` asks for. Bad options end the command here."""
    if ahead is None:
        if not (code := address.invite):
            fail("--withdraw needs the hand's link. --show hands lists them.", 2)
        return lambda client: _withdraw_hand(client, code)
    if withdraw:
        fail("Give --ahead or --withdraw, not both.", 2)
    if address.invite or address.party:
        fail("--ahead takes the lobby's address, or the link of a played hand's fight.", 2)
    try:
        moves = read_hand(ahead)
    except ValueError as error:
        fail(f"--ahead: {printable(error)}", 2)
    return lambda client: _leave_hand(client, moves, address.fight)


async def _leave_hand(client: Client, moves: Sequence[Move], back: str | None) -> None:
    local_only = False
    await client.leave_hand(moves, back=back)
    async for event in client:
        raise_if_failed(event, "leave_hand", if_dropped=_LOOK_FIRST)
        match event:
            case messages.Welcome():
                local_only = event.local_only
            case messages.HandLeft(to=to, link=link, format=format_):
                say(f"You threw ahead, {format_}. The result will be under --show hands.")
                if local_only:
                    say(wording.LOCAL_ONLY)
                say(f"It is in the list of {to.name}:" if to else "Give your friend this link:")
                say(link)
                return
            case _:
                pass


async def _withdraw_hand(client: Client, code: str) -> None:
    hands, code = await client.hands(), read_code(code)
    if own := any(hand.challenge == code for hand in hands.left):
        await client.cancel(code)
    elif any(hand.challenge == code for hand in hands.waiting):
        await client.decline(code)
    else:
        raise RefusedError("not_found", "No hand of yours has that link. See --show hands.")
    async for event in client:
        raise_if_failed(event, "cancel", "decline", if_dropped=_LOOK_FIRST)
        if isinstance(event, messages.ChallengeClosed) and event.challenge == code:
            say("The hand is withdrawn." if own else "You declined the hand.")
            return
