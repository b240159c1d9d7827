"""Messages to and from the text of frames."""

import json
import logging
from dataclasses import asdict
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from ..game.protocol.messages import Message
from ..game.protocol.requests import Request

log = logging.getLogger(__name__)

_FRAME = TypeAdapter(list[object])
_MESSAGE = TypeAdapter[Message](Annotated[Message, Field(discriminator="type")])


def encode(request: Request) -> str:
    return json.dumps({key: value for key, value in asdict(request).items() if value is not None})


def decode(frame: str | bytes) -> list[Message]:
    """The messages that this version knows. Raises ValueError if the frame is not an array."""
    known: list[Message] = []
    for item in _FRAME.validate_json(frame):
        try:
            known.append(_MESSAGE.validate_python(item))
        except ValidationError as error:
            log.debug("ignored a message: %s", error.errors(include_input=False)[0]["type"])
    return known
