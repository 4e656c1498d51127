"""Settings come from the environment or from .env, however it was saved."""

import os
from pathlib import Path

import pytest

from bot.hosting.settings import Settings, SettingsError, load_settings

TOKEN = "first-part.second.third_part"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "KINGS_DATA_DIR", "KINGS_API_BASE", "KINGS_PRIVACY_URL"):
        monkeypatch.delenv(name, raising=False)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


def load(content):
    Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings()


def test_nothing_need_be_set_and_the_example_file_gives_the_defaults():
    assert load_settings() == Settings(token=None, data_dir="data", api_base=None)
    assert load(EXAMPLE.read_bytes()) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_file_is_read_as_notepad_and_powershell_save_it(encoding):
    for name in ("José", "João", "Søren", "Åsa Müller", "O’Neil"):
        folder = f"C:\\new\\{name}\\"
        text = f'DISCORD_TOKEN={TOKEN}\r\nKINGS_DATA_DIR="{folder}"\r\n'
        assert load(text.encode(encoding)) == Settings(token=TOKEN, data_dir=folder)


@pytest.mark.parametrize(
    "line",
    [
        "export discord_token = “Bot {}” # from the portal",
        "DISCORD_TOKEN=\u00a0{}\u200b",
        'OTHER="two\nlines"\nDISCORD_TOKEN=old\nDISCORD_TOKEN={}\nDISCORD_TOKEN=',
    ],
)
def test_token_is_read_as_people_paste_it(line):
    assert load(line.format(TOKEN)).token.get_secret_value() == TOKEN


def test_environment_wins_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", f'"Bot {TOKEN}"\r')
    monkeypatch.setenv("KINGS_DATA_DIR", "")
    assert load("DISCORD_TOKEN=old\nKINGS_DATA_DIR=x") == Settings(token=TOKEN, data_dir="x")


def test_tilde_is_the_home_folder_and_the_api_base_loses_its_last_slash():
    settings = load("KINGS_DATA_DIR=~/kings\nKINGS_API_BASE=http://127.0.0.1:9/v10/")
    assert settings.data_dir == Path.home() / "kings"
    assert settings.api_base == "http://127.0.0.1:9/v10"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{}", "expected NAME=value"),
        ('DISCORD_TOKEN="{}', "expected NAME=value"),
        ('$env:DISCORD_TOKEN="{}"', "expected NAME=value"),
        ('DISCORD_TOKEN="{}\n"', "the quote after DISCORD_TOKEN= is not closed"),
        ("DISCORD_TOKEN=my token {}", "DISCORD_TOKEN holds a space or a character"),
        ("KINGS_API_BASE=http://127.0.0.1:{}", "KINGS_API_BASE must be a web address"),
        ("KINGS_PRIVACY_URL={}", "KINGS_PRIVACY_URL must be a web address"),
        ("KINGS_REQUESTS_PER_SECOND={}", "KINGS_REQUESTS_PER_SECOND must be a whole number"),
        ("KINGS_REQUESTS_PER_SECOND=0", "KINGS_REQUESTS_PER_SECOND must be a whole number"),
        ("KINGS_DATA_FOLDER={}", "no such setting"),
    ],
    ids=lambda text: text[:30],
)
def test_error_names_the_line_and_the_cause_but_never_the_value(line, cause):
    with pytest.raises(SettingsError, match=f"^.env, line 4: {cause}") as raised:
        load(f"# Settings\n\n  \n{line.format(TOKEN)}\n")
    assert TOKEN not in str(raised.value)
    assert raised.value.__cause__ is None


def test_line_appended_in_another_encoding_is_named():
    with pytest.raises(SettingsError, match=r"line \d+: .* mix of encodings"):
        load(EXAMPLE.read_bytes() + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"))


def test_bad_value_in_the_environment_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "two words")
    with pytest.raises(SettingsError, match=r"^DISCORD_TOKEN holds"):
        load(f"DISCORD_TOKEN={TOKEN}")


def test_the_privacy_policys_address_is_kept_whole():
    url = "https://example.org/bot/?page=privacy#kings"
    assert load(f"KINGS_PRIVACY_URL={url}").privacy_url == url


def test_folder_called_env_is_not_settings():
    Path(".env").mkdir()
    assert load_settings() == Settings()


def test_token_stays_out_of_the_repr_and_the_environment():
    assert TOKEN not in repr(load(f"DISCORD_TOKEN={TOKEN}"))
    assert "DISCORD_TOKEN" not in os.environ


def test_proxy_comes_from_the_file_or_the_environment_and_lower_case_wins(monkeypatch):
    from_file = load("https_proxy=http://me:secret@file:1\nNO_PROXY=a, b")
    assert from_file == Settings(https_proxy="http://me:secret@file:1", no_proxy="a, b")
    assert "secret" not in repr(from_file)
    monkeypatch.setenv("HTTPS_PROXY", "upper:1")
    assert load_settings().https_proxy.get_secret_value() == "upper:1"
    monkeypatch.setenv("https_proxy", "lower:1")
    assert load_settings().https_proxy.get_secret_value() == "lower:1"
