"""The protocol's models as a JSON Schema, and that schema as TypeScript types."""

import json
from importlib import import_module
from typing import Any

from pydantic import TypeAdapter

# By name, since only the installed package is called `throwdown`, and pyright reads the checkout.
_MESSAGES = import_module("throwdown.game.protocol.messages")
_REQUESTS = import_module("throwdown.game.protocol.requests")

Schema = dict[str, Any]

_PLAIN = {"boolean": "boolean", "integer": "number", "number": "number", "string": "string"}


def protocol_schema() -> Schema:
    unions = {"Message": _MESSAGES.Message, "Request": _REQUESTS.Request}
    named, shared = TypeAdapter.json_schemas(
        [(name, "validation", TypeAdapter[Any](union)) for name, union in unions.items()]
    )
    shapes: dict[str, Schema] = shared["$defs"]
    for shape in shapes.values():
        # A model's `type` has a default, but nothing on the wire goes without it.
        if "type" in shape.get("properties", {}):
            shape["required"] = ["type", *shape.get("required", [])]
        for field in shape.get("properties", {}).values():
            field.pop("title", None)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "The Throwdown protocol",
        "description": "A client's frame is one Request. A server's frame is an array of Message.",
        "anyOf": [
            {"$ref": "#/$defs/Request"},
            {"type": "array", "items": {"$ref": "#/$defs/Message"}},
        ],
        "$defs": {name: named[name, "validation"] for name in unions} | shapes,
    }


def typescript(schema: Schema) -> str:
    shapes = schema["$defs"] | {"Emote": TypeAdapter[Any](_REQUESTS.Emote).json_schema()}
    requests = {_type_of(each) for each in shapes["Request"]["anyOf"]}
    lines = ["// Written by `make generate` from the models in game/protocol.", ""]
    lines.append("export type Format = FirstTo | FixedRounds;")
    for name, shape in shapes.items():
        if "properties" not in shape:
            lines.append(f"export type {name} = {_type_of(shape)};")
            continue
        lines.append(f"export type {name} = {{")
        for field, kind in shape["properties"].items():
            # The server sends every field, defaults and all.
            optional = "?" if name in requests and field not in shape["required"] else ""
            lines.append(f"  {field}{optional}: {_type_of(kind)};")
        lines.append("};")
    return "\n".join(lines) + "\n"


def _type_of(shape: Schema) -> str:
    if "$ref" in shape:
        return shape["$ref"].removeprefix("#/$defs/")
    if "const" in shape:
        return json.dumps(shape["const"])
    if "enum" in shape:
        return " | ".join(map(json.dumps, shape["enum"]))
    if "anyOf" in shape:
        return " | ".join(map(_type_of, shape["anyOf"]))
    if "prefixItems" in shape:
        return f"[{', '.join(map(_type_of, shape['prefixItems']))}]"
    if "items" in shape:
        return f"Array<{_type_of(shape['items'])}>"
    if "additionalProperties" in shape:
        return f"Record<string, {_type_of(shape['additionalProperties'])}>"
    return "null" if shape["type"] == "null" else _PLAIN[shape["type"]]
