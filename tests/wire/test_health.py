"""`kings-corner health`, asked about a real process."""

import asyncio
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from aiohttp import web
from click.testing import CliRunner

from bot.cli import main
from bot.hosting.health import HEALTHY, ask
from tests.support.wire.process import Process, run_to_end
from tests.support.wire.stand_in import PATIENCE, until


def health(folder, *options):
    result = CliRunner(env={"KINGS_DATA_DIR": str(folder)}).invoke(main, ["health", *options])
    return result.exit_code, result.output


async def answer(club, seconds=PATIENCE):
    return await asyncio.to_thread(ask, club.data_dir, seconds)


async def comes_to_say(club, words):
    async with asyncio.timeout(PATIENCE):
        while words not in await answer(club):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


def questions(club):
    return list(club.data_dir.glob("*.ask"))


def test_never_started_is_unhealthy_and_makes_no_folder(tmp_path):
    status, output = health(tmp_path / "data")
    assert status == 1 and "there is no database" in output
    assert not list(tmp_path.iterdir())


def test_bad_setting_is_unhealthy_in_one_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text("KINGS_DATA=x")
    status, output = health(tmp_path)
    [line] = output.splitlines()
    assert status == 1 and "no such setting" in line


def test_asking_does_not_load_the_bot():
    code = "import sys, bot.cli.health; sys.exit(bool({'discord', 'PIL'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


async def test_healthy_only_while_the_process_runs(discord, club):
    async with club.bot() as bot:
        await comes_to_say(club, HEALTHY)
        calls = len(discord.requests)
        status, output = await run_to_end(
            discord, club.folder, "health", "--timeout=60", env={"DISCORD_TOKEN": None}
        )
        assert (status, output) == (0, f"Healthy: {HEALTHY}.\n")
        assert len(discord.requests) == calls

        (club.data_dir / "health-of-a-killed-asker.ask").touch()
        assert await asyncio.gather(*(answer(club) for _ in range(4))) == [HEALTHY] * 4
        await until(lambda: not questions(club))

        os.kill(bot.pid, signal.SIGSTOP)
        status, output = health(club.data_dir, "--timeout=1")
        assert status == 1 and "no answer in 1 s" in output and not questions(club)
        os.kill(bot.pid, signal.SIGCONT)
        assert await answer(club) == HEALTHY

        await bot.kill()
        status, output = health(club.data_dir)
        assert status == 1 and "no bot is running" in output


@pytest.mark.parametrize("shards", [2])
async def test_unhealthy_until_every_shard_is_connected_and_while_one_is_down(
    discord, club, monkeypatch
):
    line_is_up, prepare = asyncio.Event(), web.WebSocketResponse.prepare

    async def prepare_once_up(socket, request):
        await line_is_up.wait()
        return await prepare(socket, request)

    monkeypatch.setattr(web.WebSocketResponse, "prepare", prepare_once_up)
    async with Process(discord, club.folder, "run") as bot:
        await comes_to_say(club, "not connected")
        line_is_up.set()
        await comes_to_say(club, HEALTHY)
        assert len(discord.gateway.sessions) == 2

        line_is_up.clear()
        discord.gateway.cut(shard=1)
        await comes_to_say(club, "not connected")
        line_is_up.set()
        await comes_to_say(club, HEALTHY)

        assert await bot.stop() == 0
        assert "no bot is running" in await answer(club)


async def test_unhealthy_while_the_database_is_locked_failing_or_gone(club):
    path = club.data_dir / "kings.db"
    async with club.bot():
        await comes_to_say(club, HEALTHY)
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert "no answer" in await answer(club, 1)
            other.execute(
                "CREATE TRIGGER fail BEFORE INSERT ON notes "
                "BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
            )
            other.execute("COMMIT")
            assert await answer(club) == "the bot cannot use its database (disk is full)"
            other.execute("DROP TRIGGER fail")
        assert await answer(club) == HEALTHY
        path.unlink()
        assert "there is no database" in await answer(club)


def with_faults_on_request():
    """`kings-corner`. SIGUSR1 hangs its event loop alone, and SIGUSR2 puts its date a year back."""

    def put_the_date_back(*_):
        time.time = lambda now=time.time: now() - 365 * 86_400
        print("a year back")

    signal.signal(signal.SIGUSR2, put_the_date_back)
    signal.signal(signal.SIGUSR1, lambda *_: (print("hanging"), time.sleep(PATIENCE)))
    main()


async def test_date_changes_nothing_and_a_hung_event_loop_is_unhealthy(discord, club, monkeypatch):
    program = "tests.wire.test_health:with_faults_on_request"
    async with Process(discord, club.folder, "run", program=program) as bot:
        await comes_to_say(club, HEALTHY)
        os.kill(bot.pid, signal.SIGUSR2)
        await until(lambda: "a year back" in bot.output)
        for date in (time.time() + 400 * 86_400, 0):
            monkeypatch.setattr(time, "time", lambda date=date: date)
            for path in club.data_dir.glob("*.lock"):
                os.utime(path, (date, date))
            assert await answer(club) == HEALTHY
        os.kill(bot.pid, signal.SIGUSR1)
        await until(lambda: "hanging" in bot.output)
        assert "no answer" in await answer(club, 1)
