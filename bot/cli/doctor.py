"""`kings-corner doctor`: make the checks that `run` makes, and rehearse its work on copies."""

import asyncio
import shutil
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path

import click
from discord.http import Route

from bot.cli.application import fetch_application, require_logins, require_token
from bot.cli.failures import explain_local_failures
from bot.hosting.proxy import proxy_for
from bot.hosting.settings import ENV_FILE, Settings, load_settings
from bot.storage.backups import backups_folder, list_backups
from bot.storage.database import FILE_NAME
from bot.storage.files import check_integrity
from bot.storage.opening import check_database, check_folder, rehearse_opening
from bot.storage.schema import check_sqlite, migrations, rehearse_migration

_MEGABYTE = 1_000_000


@click.command()
def doctor() -> None:
    """Check the setup and print the invite link.

    Checks the settings, SQLite, the data folder, the database and the token. It is safe while the
    bot runs. The exit status is 1 if anything is wrong.
    """
    try:
        with explain_local_failures():
            settings = load_settings()
    except click.ClickException as failure:
        _report("Settings", failure.message, passed=False)
        raise SystemExit(1) from None
    _report("Settings", _sources(settings))
    folder = settings.data_dir
    passed = [
        _check("SQLite", _sqlite),
        _check("Data folder", lambda: _folder(folder)),
        _check("Database", lambda: _database(folder)),
        _check("Backups", lambda: _backups(folder)),
        _discord(settings),
    ]
    raise SystemExit(0 if all(passed) else 1)


def _check(subject: str, examine: Callable[[], str]) -> bool:
    try:
        with explain_local_failures():
            return _report(subject, examine())
    except click.ClickException as failure:
        return _report(subject, failure.message, passed=False)


def _report(subject: str, finding: str, *, passed: bool = True) -> bool:
    mark = click.style("ok  ", fg="green") if passed else click.style("FAIL", fg="red", bold=True)
    _print(mark, subject, finding)
    return passed


def _print(mark: str, subject: str, finding: str) -> None:
    click.echo(f"{mark}  {subject:<11}  {finding}")


def _sources(settings: Settings) -> str:
    file = f"and {ENV_FILE.absolute()}" if ENV_FILE.is_file() else f"(there is no {ENV_FILE} here)"
    proxy = f"; Discord is reached through {settings.api_base}" if settings.api_base else ""
    return f"read from the environment {file}{proxy}"


def _sqlite() -> str:
    check_sqlite()
    return f"{sqlite3.sqlite_version}, with JSON"


def _folder(folder: Path) -> str:
    check_folder(folder)
    asyncio.run(rehearse_opening(folder))
    free = shutil.disk_usage(folder).free // _MEGABYTE
    return f"{folder.absolute()} can be written, with {free:,} MB free"


def _database(folder: Path) -> str:
    if not (version := check_database(folder)):
        return "none yet; `kings-corner run` will make it"
    path, latest = folder / FILE_NAME, len(migrations())
    check_integrity(path, thorough=True)
    if version < latest:
        rehearse_migration(path, version)
    upgrade = "" if version == latest else f", which `kings-corner run` will upgrade to {latest}"
    return f"intact, {path.stat().st_size / _MEGABYTE:,.1f} MB, schema {version}{upgrade}"


def _backups(folder: Path) -> str:
    if backups_folder(folder).exists():
        check_folder(backups_folder(folder))
    if not (backups := list_backups(folder)):
        return "none yet; the running bot makes one a day"
    hours = (time.time() - backups[0].made_at) / 3600
    age = f"{hours:.0f} h old" if hours >= 0 else "dated in the future; check this machine's date"
    return f"{len(backups)} kept; the newest, {backups[0].path.name}, is {age}"


def _discord(settings: Settings) -> bool:
    try:
        token = require_token(settings)
        with explain_local_failures():
            application = asyncio.run(fetch_application(token, settings))
        require_logins(application)
    except click.ClickException as failure:
        return _report("Token", failure.message, passed=False)
    proxy = proxy_for(Route.BASE, settings)
    route = f", through the proxy {proxy.origin()}" if proxy else ""
    _report("Token", f"accepted for {application.bot_name}{route}")
    for problem in application.problems:
        _report("Application", problem, passed=False)
    for warning in application.warnings:
        _print(click.style("warn", fg="yellow"), "Application", warning)
    click.echo(f"\nInvite link: {application.invite_link}")
    return not application.problems
