"""`kings-corner setup`, answered as people answer it."""

# ruff: noqa: ASYNC240

import asyncio
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from discord.http import Route

from bot.cli import main
from bot.hosting.settings import load_settings
from bot.ui.permissions import NEEDED
from tests.support.wire.stand_in import TOKEN, StandIn

ENV = Path(".env")
ONLY_THE_TOKEN = f"DISCORD_TOKEN={TOKEN}\n"
RIGHT = {"scopes": ["applications.commands", "bot"], "permissions": NEEDED.value}
BARE = {"scopes": ["applications.commands"], "permissions": "0"}
NEW = {
    "install_params": BARE,
    "integration_types_config": dict.fromkeys("01", {"oauth2_install_params": BARE}),  # noqa: RUF024
}


@pytest.fixture(autouse=True)
async def discord(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("KINGS_", "DISCORD_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    async with StandIn() as stand_in:
        monkeypatch.setenv("KINGS_API_BASE", stand_in.api_base)
        monkeypatch.setattr(Route, "BASE", stand_in.api_base)  # So that it is put back afterwards.
        yield stand_in
    assert not stand_in.strays


async def set_up(*answers):
    typed = "".join(f"{answer}\n" for answer in answers)
    result = await asyncio.to_thread(CliRunner().invoke, main, ["setup"], input=typed)
    assert TOKEN not in result.output
    return result


def ends_with_the_link(result):
    return result.exit_code == 0 and "/oauth2/authorize?" in result.output.splitlines()[-1]


@pytest.mark.parametrize(
    "pasted",
    ["{0}", "  {0}\t", '"Bot {0}"', "\u00a0{0}\u200b", "DISCORD_TOKEN = {0}", "{0}{0}", "\x16{0}"],
)
async def test_token_is_saved_for_its_owner_alone_however_it_is_pasted(discord, pasted):
    assert ends_with_the_link(await set_up(pasted.format(TOKEN)))
    assert ENV.read_text() == ONLY_THE_TOKEN and ENV.stat().st_mode & 0o777 == 0o600
    assert list(Path().iterdir()) == [ENV] and not discord.gateway.sessions


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ("an.old.token", "Discord refused"),
        ("1234567890", "client secret"),
        ("two words", "a space"),
        ("\x16", "right mouse button"),
    ],
)
async def test_wrong_token_is_explained_and_never_saved(wrong, cause):
    given_up = await set_up(wrong)
    assert given_up.exit_code == 1 and cause in given_up.output and wrong not in given_up.output
    assert not ENV.exists()
    assert ends_with_the_link(await set_up(wrong, "", TOKEN))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_other_settings_and_comments_are_kept(encoding):
    before = '# Mine\n\n{}KINGS_DATA_DIR="C:\\new\\José\\" # here\nOTHER="two\nlines"\n{}NO_PROXY=*'
    old = before.format("export discord_token=not a token\n", "DISCORD_TOKEN=nor this\n")
    ENV.write_text(old, encoding, newline="\r\n")
    assert ends_with_the_link(await set_up(TOKEN))
    assert ENV.read_text("utf-8") == before.format(ONLY_THE_TOKEN, "") + "\n"
    assert load_settings().data_dir == Path("C:\\new\\José\\")
    assert ENV.stat().st_mode & 0o777 == 0o600


async def test_file_with_no_last_line_break_is_added_to_through_its_link():
    Path("real").write_text("KINGS_DATA_DIR=x")
    ENV.symlink_to("real")
    await set_up(TOKEN)
    assert Path("real").read_text() == f"KINGS_DATA_DIR=x\n{ONLY_THE_TOKEN}"


async def test_enter_keeps_the_present_token():
    ENV.write_text(ONLY_THE_TOKEN)
    assert ends_with_the_link(await set_up("")) and ENV.read_text() == ONLY_THE_TOKEN


async def test_outage_or_unreadable_line_leaves_the_file_alone(discord):
    discord.fail("GET /users/@me", 503)
    for content, status, cause in (("A=1", 1, "cannot reach"), ("A=1\nwhat", 78, "line 2")):
        ENV.write_text(content)
        result = await set_up(TOKEN)
        assert (result.exit_code, ENV.read_text()) == (status, content) and cause in result.output


async def test_folder_in_the_files_place_is_named():
    ENV.mkdir()
    assert ".env is a folder" in (await set_up(TOKEN)).output


async def test_token_that_would_win_over_the_saved_one_is_pointed_out(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "an.old.token")
    assert "in the environment is another" in (await set_up(TOKEN)).output


async def test_new_application_is_mended_only_after_a_yes(discord):
    discord.application = dict(NEW)
    declined = await set_up(TOKEN, "", "n")
    assert ends_with_the_link(declined) and "switch off User Install" in declined.output
    assert not discord.requests_like("PATCH")

    mended = await set_up("", "y")
    assert ends_with_the_link(mended) and "now right" in mended.output
    assert discord.application == {
        "install_params": RIGHT,
        "integration_types_config": {"0": {"oauth2_install_params": RIGHT}},
    }


async def test_mending_keeps_extra_permissions_and_gives_a_private_bot_no_link(discord):
    more = {"oauth2_install_params": {"scopes": ["bot"], "permissions": str(1 << 28)}}
    wanted = {"oauth2_install_params": RIGHT | {"permissions": NEEDED.value | 1 << 28}}
    for before, after in (({"0": more}, wanted), ({"1": {}}, {})):
        discord.application = {"integration_types_config": before}
        assert "now right" in (await set_up(TOKEN, "y")).output
        assert discord.application == {"integration_types_config": {"0": after}}


async def test_what_the_api_cannot_or_will_not_mend_is_left_to_the_host(discord):
    discord.application = NEW | {
        "interactions_endpoint_url": "https://example.com",
        "bot_require_code_grant": True,
    }
    discord.fail("PATCH /applications", 400, code=50035)
    for answers, endpoint_left in ((("y", "n"), True), (("y", "y"), False)):
        result = await set_up(TOKEN, *answers)
        left = result.output.partition("left for you")[2]
        assert ends_with_the_link(result) and "Code Grant" in left
        assert ("code 50035" in result.output) == ("Endpoint URL" in left) == endpoint_left
