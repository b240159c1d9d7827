"""Messages to and from the text of frames."""

import json
import logging
from dataclasses import asdict
from typing import Annotated, Any, get_args

from pydantic import Field, TypeAdapter, ValidationError

from ..game.protocol.messages import Message
from ..game.protocol.requests import Request
from .unknown import read_leniently

log = logging.getLogger(__name__)

_FRAME = TypeAdapter(list[object])
_MESSAGE = TypeAdapter[Message](Annotated[Message, Field(discriminator="type")])
_KINDS: dict[object, Any] = {
    kind.__dataclass_fields__["type"].default: kind for kind in get_args(Message)
}


def encode(request: Request) -> str:
    return json.dumps({key: value for key, value in asdict(request).items() if value is not None})


def decode(frame: str | bytes) -> list[Message]:
    """The messages of the types that this version knows. Raises ValueError if it is no array."""
    return [message for item in _FRAME.validate_json(frame) if (message := _read(item))]


def _read(item: object) -> Message | None:
    try:
        return _MESSAGE.validate_python(item)
    except ValidationError as error:
        place = error.errors(include_input=False)[0]["loc"]
    if not place:
        return None
    try:
        return read_leniently(_KINDS[place[0]], item)
    except ValueError as error:
        log.warning("dropped a %s message: %s", place[0], error)
        return None
