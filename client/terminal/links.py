"""What the full-screen game does with a code or a link that the player pastes."""

import re
from functools import partial

from ..address import Address, parse_address, read_token
from ..errors import ClientError
from .bot_screens import daily_choice
from .dialogs import Ask
from .state import GameState
from .widgets import GameScreen

_TOKEN = re.compile("[0-9a-f]{24,}")


async def ask_for_link(screen: GameScreen) -> None:
    screen.ask(Ask("A code, or any link from this lobby"), partial(_follow, screen))


async def _follow(screen: GameScreen, text: str) -> None:
    state = screen.state
    try:
        link = parse_address(text)
    except ClientError:
        link = None
    if link and link.token and not _is_this_lobby(state, link):
        state.tell(f"That link is for {link.url}. Give it to throwdown play.")
    elif _TOKEN.fullmatch(token := read_token(text).lower()):
        state.next_token = token
        screen.game.exit()
    elif link and link.fight:
        await state.open("watch", link.fight)
    elif link and link.invite:
        await state.open("accept", link.invite)
    elif link and link.daily:
        await daily_choice(screen).act()
    elif link and link.party:
        await state.open("party", link.party)
    else:
        state.typed_code = text
        await state.open("accept", text)


def _is_this_lobby(state: GameState, link: Address) -> bool:
    return link.server in (state.api.address.server, parse_address(state.link).server)
