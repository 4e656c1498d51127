"""A copy with no .git, as from a ZIP. Nothing is installed: it uses the tests' own libraries."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from tests.support.wire.club import Club
from tests.support.wire.limits import Allowance
from tests.support.wire.process import ROOT, Process
from tests.support.wire.stand_in import PATIENCE, StandIn, until


class Terminal:
    def __init__(self):
        self._ours, self.theirs = os.openpty()
        os.set_blocking(self._ours, False)
        self._shown = b""

    @property
    def shown(self):
        with suppress(BlockingIOError):
            self._shown += os.read(self._ours, 65536)
        return self._shown.decode(errors="replace")

    async def answer(self, question, typed):
        await until(lambda: question in self.shown, question)
        os.write(self._ours, f"{typed}\r".encode())

    def close(self):
        os.close(self._ours)
        os.close(self.theirs)


async def test_main_py_asks_for_the_token_at_a_terminal_and_a_game_is_played(tmp_path, request):
    copy = tmp_path / "Kings Corner (1)"
    for package in ("bot", "cogs"):
        shutil.copytree(ROOT / package, copy / package)
    shutil.copy(ROOT / "main.py", copy)
    terminal = Terminal()
    request.addfinalizer(terminal.close)
    unset = dict.fromkeys(("DISCORD_TOKEN", "KINGS_DATA_DIR", "PYTHONPATH"))

    async with StandIn(deadline=PATIENCE, per_channel=Allowance(5, 0.5)) as discord:
        club = Club(discord, copy)
        [party] = club.gather(sizes=(2,))
        party.rematches = False
        bot = await Process(discord, copy, env=unset, program="main.py").start(terminal.theirs)
        try:
            await terminal.answer("Token:", discord.token)
            await bot.connected()
            party.open_table(pace="daily")
            await club.play_until(lambda: party.finished, "the end of the game")
            assert (await club.in_step()).results == 1
            assert await bot.stop() == 0
        finally:
            await bot.kill()
    assert "/oauth2/authorize?" in terminal.shown and discord.token not in terminal.shown
    assert discord.token in (copy / ".env").read_text() and (copy / "data/logins.json").exists()


def test_requirements_name_this_folder_alone():
    assert re.findall(r"(?m)^[^#\n].*", (ROOT / "requirements.txt").read_text()) == ["."]


def test_start_bat_is_what_cmd_can_read_and_its_labels_and_files_exist():
    text = (ROOT / "start.bat").read_bytes().decode("ascii")
    assert text.count("\n") == text.count("\r\n") > 0
    assert set(re.findall(r"goto (\w+)", text)) == set(re.findall(r"(?m)^:(\w+)", text))
    named = set(re.findall(r"(?<= )\w+\.(?:py|txt|toml)\b", text))
    assert named and all(Path(ROOT, name).exists() for name in named)
