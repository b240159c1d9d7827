"""Prints, as JSON, all that a program can rely on in the Throwdown that this Python imports.

Each entry is one fact, so a later version keeps the promise if it has every entry unchanged.
"""

import dataclasses
import dis
import enum
import inspect
import json
import types
import typing

from typer.main import get_command

from throwdown import bots, client, game
from throwdown.cli.main import app

MODULES = {"game": game, "bots": bots, "client": client, "client.messages": client.messages}
EXPORTS = {
    f"{prefix}.{name}": getattr(module, name)
    for prefix, module in MODULES.items()
    for name in module.__all__
}
# A class is known by the name that it is exported as, whatever it calls itself.
EXPORTED_AS = {value: name for name, value in reversed(EXPORTS.items()) if inspect.isclass(value)}
SPECIAL = {"__aenter__", "__aexit__", "__aiter__", "__anext__"}


def command_facts(path, command):
    yield path, "command"
    yield f"{path}: required", sum(each.required for each in command.params)
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for position, argument in enumerate(arguments):
        yield f"{path}: argument {position}", argument.nargs
    for option in command.params:
        if option in arguments:
            continue
        for flag in (*option.opts, *option.secondary_opts):
            yield f"{path} {flag}", "switch" if option.is_flag else "takes a value"
            if option.default is not None:
                yield f"{path} {flag}: default", option.default
            if option.envvar:
                yield f"{path} {flag}: variable", option.envvar
            if (option.min, option.max) != (None, None):
                yield f"{path} {flag}: range", (option.min, option.max)
            for choice in typing.get_args(option.type_descriptor.annotation):
                yield f"{path} {flag} {choice}", "choice"
    for name, inner in getattr(command, "commands", {}).items():
        yield from command_facts(f"{path} {name}", inner)


def call_facts(path, function):
    parameters = inspect.signature(function).parameters.values()
    yield f"{path}: async", inspect.iscoroutinefunction(function)
    yield f"{path}: required", [each.name for each in parameters if each.default is each.empty]
    for position, each in enumerate(parameters):
        yield f"{path}({each.name})", repr(each.default)
        # A message's `type` is a constant that nobody passes, so new fields go before it.
        if each.kind is each.POSITIONAL_OR_KEYWORD and each.name != "type":
            yield f"{path}({each.name}): position", position


def class_facts(path, kind):
    for base in kind.__mro__[1:]:
        if base in EXPORTED_AS or base.__module__ == "builtins":
            yield f"{path} is a {EXPORTED_AS.get(base, base.__name__)}", True
    if issubclass(kind, enum.Enum):
        yield f"{path}: members", {member.name: member.value for member in kind}
    elif not getattr(kind, "_is_protocol", False) and kind.__init__ is not BaseException.__init__:
        yield from call_facts(path, kind)
    if dataclasses.is_dataclass(kind):
        for name, hint in typing.get_type_hints(kind).items():
            yield f"{path}.{name}: values", values_of(hint)
    for owner in kind.__mro__:
        if owner.__module__.startswith("throwdown."):
            yield from member_facts(path, kind, owner)


def member_facts(path, kind, owner):
    steps = dis.get_instructions(owner.__init__) if inspect.isfunction(owner.__init__) else ()
    assigned = [step.argval for step in steps if step.opname == "STORE_ATTR"]
    for name in {*vars(owner), *inspect.get_annotations(owner), *assigned}:
        if name in SPECIAL or not name.startswith("_"):
            yield f"{path}.{name}", "member"
            if inspect.isroutine(member := getattr(kind, name, None)):
                yield from call_facts(f"{path}.{name}", member)


def values_of(hint):
    """What a field can hold. It may never grow, or the release's client would drop the message."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return " | ".join(sorted(map(repr, parts)))
    if origin in (typing.Union, types.UnionType):
        return " | ".join(sorted(map(values_of, parts)))
    if origin:
        return f"{origin.__name__}[{', '.join(map(values_of, parts))}]"
    return EXPORTED_AS.get(hint) or hint.__name__


def facts():
    yield from command_facts("throwdown", get_command(app))
    for path, value in EXPORTS.items():
        yield path, "exported"
        if inspect.isclass(value):
            yield from class_facts(path, value)
        elif inspect.isfunction(value):
            yield from call_facts(path, value)
        for member in typing.get_args(value):
            yield f"{path} includes {EXPORTED_AS.get(member)}", True


print(json.dumps(dict(facts())))
