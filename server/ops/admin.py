"""What a host does to a player. A `player` is an id or a name.

Each raises StartupError or RefusalError.
"""

from random import SystemRandom

from ..errors import StartupError
from ..ids import hash_token, new_token
from ..players.names import name_key, parse_name
from ..store.admin import AdminStore


def rename(store: AdminStore, player: str, typed: str) -> tuple[str, str]:
    """Returns the old name and the new."""
    id_, old = _find(store, player)
    store.rename(id_, name := parse_name(typed, own=old))
    return old, name.shown


def set_banned(store: AdminStore, player: str, banned: bool) -> str:
    """Returns their name."""
    id_, name = _find(store, player)
    store.set_banned(id_, banned)
    return name


def replace_token(store: AdminStore, player: str) -> tuple[str, str]:
    """Returns their name and the new token."""
    id_, name = _find(store, player)
    store.set_token(id_, hash_token(token := new_token(SystemRandom())))
    return name, token


def _find(store: AdminStore, player: str) -> tuple[str, str]:
    if found := store.find(player if player.isascii() else None, name_key(player)):
        return found
    hint = "`throwdown admin list` shows them all."
    raise StartupError(f"No player has the name or id {player!r}. {hint}")
