"""Whatever goes wrong between the bot and Discord is one line with a cause and a cure."""

import socket
from dataclasses import replace

import pytest
from discord.http import Route

from bot.cli import application
from bot.cli.application import fetch_application, require_logins, require_token
from bot.cli.failures import SetupFailure, TemporaryFailure
from bot.hosting.settings import Settings
from bot.ui.permissions import NEEDED
from tests.support.wire import routes
from tests.support.wire.faults import DROP
from tests.support.wire.stand_in import StandIn


@pytest.fixture
async def discord(monkeypatch):
    async with StandIn() as stand_in:
        monkeypatch.setattr(Route, "BASE", stand_in.api_base)  # So that it is put back afterwards.
        yield stand_in


@pytest.mark.parametrize(("token", "mistaken"), [("an.old.token", False), ("secret", True)])
async def test_refusal_says_when_it_was_no_token_at_all(discord, token, mistaken):
    with pytest.raises(SetupFailure, match=r"Discord refused DISCORD_TOKEN.*Reset Token") as raised:
        await fetch_application(token, Settings(api_base=discord.api_base))
    assert ("client secret" in raised.value.message) == mistaken


@pytest.mark.parametrize(
    ("request_line", "status", "cause"),
    [
        ("GET /users/@me", 503, "HTTP status 503"),
        ("GET /gateway/bot", 503, "HTTP status 503"),
        ("GET /users/@me", DROP, "cannot reach Discord"),
    ],
)
async def test_outage_may_pass(discord, request_line, status, cause):
    discord.fail(request_line, status, times=None)
    with pytest.raises(TemporaryFailure, match=cause):
        await fetch_application(discord.token, Settings(api_base=discord.api_base))


@pytest.mark.parametrize(("listens", "cause"), [(False, "Cannot connect"), (True, "no answer")])
async def test_closed_or_silent_port_may_pass(discord, monkeypatch, listens, cause):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
            monkeypatch.setattr(application, "TIMEOUT_SECONDS", 0.05)
        with pytest.raises(
            TemporaryFailure, match=f"cannot reach Discord .*{cause}.*check KINGS_API_BASE"
        ):
            await fetch_application(
                discord.token, Settings(api_base=f"http://127.0.0.1:{port.getsockname()[1]}")
            )


async def test_api_base_with_the_wrong_path_needs_the_owner(discord):
    with pytest.raises(SetupFailure, match="does not answer as Discord does; check KINGS_API_BASE"):
        await fetch_application(discord.token, Settings(api_base=f"http://{discord.address}"))


async def test_portal_choices_that_break_the_bot_are_found(discord, monkeypatch):
    broken = routes.application_json() | {
        "interactions_endpoint_url": "https://example.com",
        "bot_require_code_grant": True,
    }
    monkeypatch.setattr(routes, "application_json", lambda: broken)
    endpoint, grant = (
        await fetch_application(discord.token, Settings(api_base=discord.api_base))
    ).problems
    assert "Interactions Endpoint URL" in endpoint and "Code Grant" in grant


async def test_days_last_logins_are_never_spent(discord):
    found = await fetch_application(discord.token, Settings(api_base=discord.api_base))
    require_logins(found)
    with pytest.raises(TemporaryFailure, match="only 3 more logins today"):
        require_logins(replace(found, logins_left=3))


def test_env_file_that_notepad_renamed_is_pointed_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env.txt").touch()
    with pytest.raises(SetupFailure, match=r"rename \.env\.txt to \.env"):
        require_token(Settings())


def installs(scopes, permissions):
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


@pytest.mark.parametrize(
    ("config", "problems", "warnings"),
    [
        ({"0": {}}, [], []),
        ({"0": installs(["applications.commands", "bot"], NEEDED.value)}, [], []),
        ({"0": installs(["bot"], 8)}, [], []),
        ({"0": installs(["bot"], NEEDED.value - 1024)}, [], ["add View Channels under Default"]),
        (
            dict.fromkeys("01", installs(["applications.commands"], 0)),
            [],
            ["add the scope bot, with View Channels, Send Messages", "switch off User Install"],
        ),
        ({"1": {}}, ["switch on Guild Install"], ["switch off User Install"]),
    ],
    ids=["no link", "right", "administrator", "too little", "new application", "users only"],
)
async def test_install_settings_are_checked(discord, monkeypatch, config, problems, warnings):
    details = routes.application_json() | {"integration_types_config": config}
    monkeypatch.setattr(routes, "application_json", lambda: details)
    found = await fetch_application(discord.token, Settings(api_base=discord.api_base))
    for said, expected in ((found.problems, problems), (found.warnings, warnings)):
        assert all(part in line for line, part in zip(said, expected, strict=True))
