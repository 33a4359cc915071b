"""The command's entry point. It exits 0 on success, 1 on a fault in the data, and 2 on misuse."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from service.cli.terminal import invisible_characters_escaped
from service.refusals import Refusal

_COMMANDS = {
    "alerts": "alerts:alerts",
    "cage": "cage:cage",
    "comparatives": "comparatives:comparatives",
    "db": "parts:db",
    "events": "events:events",
    "export": "export:export",
    "import": "importing:import_log",
    "keys": "keys:keys",
    "migrate": "parts:migrate",
    "odds": "odds:odds",
    "patrons": "patrons:patrons",
    "people": "people:people",
    "rebuild": "rebuild:rebuild",
    "report": "report:report",
    "sample": "sample:sample",
    "scheduler": "parts:scheduler",
    "serve": "parts:serve",
    "simulate": "simulate:simulate",
    "up": "up:up",
    "verify": "verify:verify",
    "webhooks": "webhooks:webhooks",
    "worker": "parts:worker",
}


class _Commands(click.Group):
    """Loads only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, _, name = _COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"service.cli.{module}"), name)
        return command

    def main(self, *arguments: Any, **options: Any) -> Any:
        with invisible_characters_escaped():
            return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(f"Error: {refusal}", err=True)
            sys.exit(2)


@click.group("pitbook", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pitbook")
@click.option("--demo", is_flag=True, help="Use the demo's books, also while it is stopped.")
def main(demo: bool) -> None:
    """Pitbook keeps the books of a casino's baccarat tables."""
    if demo:
        os.environ["PITBOOK_DEMO"] = "1"
