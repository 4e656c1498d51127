"""Ask a running bot whether it is well, through a file in its data folder.

The asker makes an empty file, and the bot writes its answer there. Each answer is made on request,
so none is stale, no date is compared, and a bot that nobody asks writes nothing.
"""

import asyncio
import contextvars
import logging
import os
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.storage.database import FILE_NAME, Database, StorageError
from bot.storage.notes import read_note, write_note

log = logging.getLogger(__name__)
HEALTHY = "the bot is connected, and its event loop and database are answering"
# Not the folder's own lock: a bot that started while an asker was trying that would give up.
_LOCK = "health.lock"
_QUESTION = "health-{}.ask"
_NOTE = "health check"
_LOOK_SECONDS = 0.5


def ask(folder: Path, seconds: float) -> str:
    """`HEALTHY`, or what is wrong."""
    if not (folder / FILE_NAME).exists():
        return f"there is no database in {folder.absolute()}; start the bot or check KINGS_DATA_DIR"
    if not _is_held(folder / _LOCK):
        return f"no bot is running on {folder.absolute()}, or it is still starting"
    path = folder / _QUESTION.format(secrets.token_hex(8))
    try:
        with open(path, "x+b", buffering=0, opener=_open_for_all) as file:
            answer, give_up = b"", time.monotonic() + seconds
            while not answer.endswith(b"\n") and time.monotonic() < give_up:
                time.sleep(0.05)
                answer += file.read()
    finally:
        path.unlink(missing_ok=True)
    if answer.endswith(b"\n"):
        return answer.decode(errors="replace").strip()
    return (
        f"the bot gave no answer in {seconds:g} s; "
        "it is frozen or overloaded, or its database or disk is stuck"
    )


def _open_for_all(path: str, flags: int) -> int:
    """Root may be asking a bot that is not root. The folder keeps other users out."""
    mask = os.umask(0)
    try:
        return os.open(path, flags, 0o666)
    finally:
        os.umask(mask)


def _is_held(path: Path) -> bool:
    if not path.exists():  # If root made it, the bot could not lock it.
        return False
    try:
        with FileLock(path, blocking=False):
            return False
    except Timeout:
        return True


class HealthResponder:
    """Looks for questions in a thread, so the event loop is woken only to answer one."""

    def __init__(self, database: Database, connected: Callable[[], bool]) -> None:
        self._database = database
        self._connected = connected
        self._folder = database.path.parent
        self._loop = asyncio.get_running_loop()
        self._stopping = threading.Event()
        self._thread = threading.Thread(
            target=contextvars.copy_context().run, args=(self._watch,), name="health", daemon=True
        )

    def start(self) -> None:
        self._thread.start()

    async def stop(self) -> None:
        self._stopping.set()
        await asyncio.to_thread(self._thread.join)

    def _watch(self) -> None:
        lock, complained = FileLock(self._folder / _LOCK, blocking=False), False
        while not self._stopping.is_set():
            try:
                if not lock.is_locked:
                    lock.acquire()
                self._answer_questions()
            except Timeout:
                pass  # An asker is trying the lock.
            except OSError as error:
                if not complained:
                    log.warning("cannot answer `kings-corner health`: %s", error)
                complained = True
            self._stopping.wait(_LOOK_SECONDS)
        lock.release()

    def _answer_questions(self) -> None:
        if not (questions := list(self._folder.glob(_QUESTION.format("*")))):
            return
        answer = asyncio.run_coroutine_threadsafe(self._examine(), self._loop).result()
        for path in questions:
            with suppress(OSError), path.open("r+b") as file:  # The asker may have given up.
                file.write(f"{answer}\n".encode())
            # The asker reads from its open file, so one that was killed leaves nothing behind.
            with suppress(OSError):  # Windows deletes no open file.
                path.unlink()

    async def _examine(self) -> str:
        try:
            await self._database.read(read_note, _NOTE)
            await self._database.write(write_note, _NOTE, secrets.token_hex(8))
        except StorageError as error:
            return f"the bot cannot use its database ({error})"
        return HEALTHY if self._connected() else "the bot is not connected to Discord"
