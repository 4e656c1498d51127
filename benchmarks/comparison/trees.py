"""The two copies of the code that are compared, and starting a process on one of them."""

import asyncio
import os
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import click

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Tree:
    name: str
    folder: Path

    @asynccontextmanager
    async def running(self, module, *arguments):
        """Run a benchmark's `main` on this tree's bot and test support, with two pipes."""
        # Not `-m`, or each of the bot's workers would import the benchmark as it starts.
        program = f"from {module} import main; main(*{arguments!r})"
        path = os.pathsep.join(map(str, (self.folder, ROOT)))
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", program),
            env=os.environ | {"PYTHONPATH": path},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            limit=2**28,
        )
        try:
            yield process
        finally:
            await process.communicate(b"")

    async def read_line(self, process):
        if line := await process.stdout.readline():
            return line
        raise click.ClickException(f"The process for {self.name} ended early. Its error is above.")


@contextmanager
def release_and_working_tree(revision):
    export = ["git", "archive", "--end-of-options", revision, "bot", "cogs", "tests/support"]
    archive = subprocess.run(export, cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise click.UsageError(f"git cannot export {revision}: {archive.stderr.decode().strip()}")
    with tempfile.TemporaryDirectory(prefix="kings-release-") as folder:
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
        yield Tree(revision, Path(folder)), Tree("the working tree", ROOT)
