"""The `kings-corner` command."""

import io
import sys
from copy import copy
from importlib import import_module

import click

from bot.features import modules_named

__all__ = ["main"]

# Each command is in the module of the same name, unless `_MODULES` names another.
_COMMANDS = ("setup", "run", "demo", "doctor", "health", "backup", "restore", "replay", "arena")
_MODULES = {"restore": "backup"}


class _LazyGroup(click.Group):
    """Imports only the command in use: `replay` and worker processes never load discord.py."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_COMMANDS, *_features_commands()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return _features_commands().get(cmd_name)
        module = import_module(f"bot.cli.{_MODULES.get(cmd_name, cmd_name)}")
        command: click.Command = getattr(module, cmd_name)
        return command


def _features_commands() -> dict[str, click.Command]:
    """A feature offers one as `COMMAND` in its `cli` module."""
    from bot.cli.failures import explain_local_failures  # It would slow every other command.

    commands = [copy(module.COMMAND) for module in modules_named("cli")]
    for command in commands:
        command.callback = explain_local_failures()(command.callback)
    return {command.name: command for command in commands}


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kings-corner", message="kings-corner %(version)s")
def main() -> None:
    """A Discord bot that plays Kings in the Corner."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The default encoding of a pipe on Windows has no suit symbols.
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
