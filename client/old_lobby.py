"""What a lobby of version 1.0.0 lacks. It would garble the refusal, or rate a casual fight."""

import json

from ..game.protocol.messages import Error
from ..game.protocol.peace_requests import PeaceRequest
from ..game.protocol.requests import IssueChallenge, Request
from ..game.protocol.solo_requests import SoloRequest

TOO_OLD = "too_old"
CASUAL = "casual fights"
PEACE = "blocking, muting and reporting"
SOLO = "hands, the daily bot and the ladder"


def is_old_welcome(frame: str | bytes) -> bool:
    """A later lobby's has a `title`, if only a null one."""
    return not any(isinstance(item, dict) and "title" in item for item in json.loads(frame))


def too_old_for(feature: str) -> str:
    return f"This lobby is too old for {feature}. Its host can update it."


def refusal_of(request: Request) -> Error | None:
    if isinstance(request, SoloRequest):
        feature = SOLO
    elif isinstance(request, PeaceRequest):
        feature = PEACE
    elif isinstance(request, IssueChallenge) and request.rated is False:
        feature = CASUAL
    else:
        return None
    return Error(TOO_OLD, too_old_for(feature), request.type)
