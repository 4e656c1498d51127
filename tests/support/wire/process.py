"""The real `kings-corner` as a child process, fenced in and pointed at a stand-in."""

import asyncio
import os
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.support.wire import fence
from tests.support.wire.stand_in import PATIENCE, until

ROOT = Path(__file__).parents[3]


class Process:
    """`async with Process(discord, folder, "run") as bot`; leaving the block kills it.

    It runs in `folder` with its data in `folder/data`. A variable set to None in `env` is unset.
    `under` is a command that starts it, such as one that limits its rights.
    """

    def __init__(self, discord, folder, *arguments, env=None, program="bot.cli:main", under=()):
        self.data_dir = folder / "data"
        self._discord, self._folder = discord, folder
        python = [*under, sys.executable, "-P"]
        self._command = [*python, fence.__file__, discord.address, program, *arguments]
        ours = {
            "DISCORD_TOKEN": discord.token,
            "KINGS_API_BASE": discord.api_base,
            "KINGS_DATA_DIR": str(self.data_dir),
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
        }
        inherited = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        merged = inherited | ours | (env or {})
        self._env = {name: value for name, value in merged.items() if value is not None}

    async def start(self, terminal=None):
        """`terminal` is a pty's descriptor, which then stands for all three streams."""
        self._earlier_sessions = len(self._discord.gateway.sessions)
        handle, name = tempfile.mkstemp(".log", "output-", self._folder)
        self._log = Path(name)
        self._child = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._folder,
            env=self._env,
            stdin=terminal or asyncio.subprocess.DEVNULL,
            stdout=terminal or handle,
            stderr=terminal or handle,
            start_new_session=True,  # So that its workers can be signalled with it.
        )
        os.close(handle)
        return self

    __aenter__ = start

    async def __aexit__(self, kind, error, traceback):
        await self.kill()
        if error:
            error.add_note(f"The process wrote:\n{self.output[-6000:]}")

    @property
    def pid(self):
        return self._child.pid

    @property
    def running(self):
        return self._child.returncode is None

    @property
    def output(self):
        """Standard output and standard error, as far as they have got."""
        return self._log.read_text(errors="replace")

    async def connected(self):
        """Wait until every shard has identified."""
        gateway = self._discord.gateway

        def identified():
            assert self.running, f"the process exited with {self._child.returncode}"
            return len(gateway.sessions) - self._earlier_sessions >= gateway.shards

        await until(identified, "the shards to identify")

    async def exited(self):
        """Wait for the exit status."""
        status = await asyncio.wait_for(self._child.wait(), PATIENCE)
        assert status != fence.BREACH, self.output
        return status

    async def stop(self, number=signal.SIGTERM):
        """Signal the whole group, as systemd and Ctrl-C do, and wait for the exit status."""
        with suppress(ProcessLookupError):
            os.killpg(self.pid, number)
        return await self.exited()

    async def kill(self):
        return await self.stop(signal.SIGKILL) if self.running else await self.exited()


async def run_to_end(discord, folder, *arguments, **options):
    """Run a command that ends by itself, and return its exit status and output."""
    async with Process(discord, folder, *arguments, **options) as process:
        return await process.exited(), process.output
