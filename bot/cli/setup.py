"""`kings-corner setup`: ask for the token, save it, and put the application right."""

import asyncio
import re

import click

from bot.cli.application import (
    Application,
    TokenRefused,
    fetch_application,
    repair_application,
)
from bot.cli.failures import TemporaryFailure, explain_local_failures
from bot.hosting.env_file import save_token
from bot.hosting.settings import (
    ENV_FILE,
    MISNAMED_ENV_FILE,
    Settings,
    SettingsError,
    bare_token,
    from_environment,
    load_settings,
)

_WELCOME = """\
Kings Corner needs your bot's token.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Open Bot, press Reset Token, and copy it.
  3. Paste it here, and press Enter. Nothing shows as you paste.
"""
_CTRL_V = "\x16"
"""What the older console of Windows types in place of pasting."""


@click.command()
def setup() -> None:
    """Ask for the token, and get the bot ready to invite.

    Checks the token and saves it in .env, keeping the other settings there. Offers to mend the
    application's install settings, and prints the invite link.
    """
    with explain_local_failures():
        settings = load_settings(with_token=False)
        click.echo(_WELCOME)
        if MISNAMED_ENV_FILE.exists():
            click.echo(f"{MISNAMED_ENV_FILE} is not read: settings belong in {ENV_FILE}.")
        token, application = _ask_until_accepted(settings)
        save_token(token)
        click.echo(f"Discord accepts it for {application.bot_name}.")
        click.echo(f"It is saved in {ENV_FILE.absolute()}. Keep that file secret.")
        if (other := from_environment("DISCORD_TOKEN")) and not other.endswith(token):
            click.echo("DISCORD_TOKEN in the environment is another, and wins: remove it there.")
        _offer_repairs(token, settings, application)
    click.echo(f"\nOpen this link to add the bot to your server:\n{application.invite_link}")


def _ask_until_accepted(settings: Settings) -> tuple[str, Application]:
    present = _present_token()
    question = "Token (or just Enter, to keep the present one)" if present else "Token"
    while True:
        pasted = click.prompt(question, default=present, show_default=False, hide_input=True)
        try:
            token = _token_in(pasted)
            return token, asyncio.run(fetch_application(token, settings))
        except (ValueError, TokenRefused) as error:
            click.secho(f"{error}.", fg="red")


def _present_token() -> str | None:
    try:
        token = load_settings().token
    except SettingsError:  # A spoilt token is a reason to be here.
        return None
    return token.get_secret_value() if token else None


def _token_in(pasted: str) -> str:
    if not (text := pasted.replace(_CTRL_V, "")):
        raise ValueError("Ctrl+V does not paste in this window; click the right mouse button")
    try:
        token = bare_token(re.sub(r"(?i)^\s*(export\s+)?DISCORD_TOKEN\s*=", "", text))
    except ValueError as error:
        raise ValueError(f"That {error}") from None
    # People who see nothing paste again.
    return token[: (token * 2).index(token, 1)] if token.count(".") > 2 else token


def _offer_repairs(token: str, settings: Settings, application: Application) -> None:
    if not _list_faults("The application's settings need changing:", application):
        click.echo("The application's settings are right.")
        return
    # With no default, an Enter too many after the token answers nothing.
    wanted = [each for each in application.repairs if click.confirm(each.question, default=None)]
    if not wanted:
        return
    for repair in wanted:
        try:
            asyncio.run(repair_application(token, settings, repair))
        except TemporaryFailure as failure:
            click.secho(f"{failure}.", fg="red")
    try:
        application = asyncio.run(fetch_application(token, settings))
    except TemporaryFailure as failure:
        click.secho(f"The settings could not be read back: {failure}.", fg="red")
        return
    if not _list_faults("This is left for you to do:", application):
        click.echo("The application's settings are now right.")


def _list_faults(heading: str, application: Application) -> bool:
    if faults := (*application.problems, *application.warnings):
        click.echo("\n".join(["", heading, *(f"  - {fault}" for fault in faults), ""]))
    return bool(faults)
