"""A fight's link, to pass on."""

import contextlib
from dataclasses import dataclass

from ..client import Client
from ..errors import ClientError
from ..fetch import Api


@dataclass
class _Shared:
    link: str


async def replay_link(fight: str, page: str, client: Client, api: Api) -> str:
    """The lobby's own, which has a preview. Failing that, one that opens just the same."""
    if not client.lobby_is_old:
        with contextlib.suppress(ClientError):
            return (await api.read(f"api/fights/{fight}/link", _Shared)).link
    return f"{page}#/fight/{fight}"
