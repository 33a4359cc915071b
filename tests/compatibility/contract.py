"""What clients rely on: the OpenAPI document without its prose, and the commands with their options.

`python -m tests.compatibility.contract` refreshes the snapshot, so that what has been added is held to as well.
"""

import json
import sys
from pathlib import Path

import click

from service.cli.main import main
from tests.casino import openapi
from tests.compatibility.breaks import breaks

SNAPSHOT = Path(__file__).with_name("contract.json")
_PROSE = {"description", "summary", "example", "examples", "tags"}


def present():
    document = _without_prose(openapi())
    commands = dict(_commands(main, "pitbook"))
    return {"paths": document["paths"], "components": document["components"], "commands": commands}


def _without_prose(node, names_fields=False):
    if isinstance(node, list):
        return [_without_prose(item) for item in node]
    if not isinstance(node, dict):
        return node
    kept = {name: value for name, value in node.items() if names_fields or name not in _PROSE}
    return {name: _without_prose(value, name == "properties" and not names_fields) for name, value in kept.items()}


def _commands(command, words):
    """A command's inputs are written as an object's schema, so that the same rules judge them."""
    arguments = [parameter for parameter in command.params if isinstance(parameter, click.Argument)]
    inputs, required = {}, []
    for parameter in command.params:
        names = [f"argument {arguments.index(parameter) + 1}"] if parameter in arguments else parameter.opts
        schema = {"type": "boolean" if getattr(parameter, "is_flag", False) else "string"}
        if isinstance(parameter.type, click.Choice):
            schema["enum"] = list(map(str, parameter.type.choices))
        inputs |= dict.fromkeys(names, schema)
        required += names[:1] if parameter.required else []
    yield words, {"type": "object", "properties": inputs, "required": required}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(command.get_command(context, name), f"{words} {name}")


def _lines(node, depth):
    """JSON with a line for each operation, group of fields and command, so that a change reads well as a diff."""
    if depth == 0 or not isinstance(node, dict) or not node:
        return json.dumps(node, sort_keys=True, separators=(",", ":"))
    members = (f"{json.dumps(name)}:{_lines(value, depth - 1)}" for name, value in sorted(node.items()))
    return "{\n" + ",\n".join(members) + "}"


if __name__ == "__main__":
    contract = present()
    if SNAPSHOT.exists() and (found := breaks(json.loads(SNAPSHOT.read_text()), contract)):
        sys.exit("\n".join([*found, "These would break a client, so the snapshot was left as it is."]))
    SNAPSHOT.write_text(_lines(contract, 3) + "\n")
