"""`kings-corner doctor` fails whenever `run` would, and changes nothing."""

import os
import shutil

import pytest

from tests.support.databases import make_database, query
from tests.support.wire.process import Process, run_to_end
from tests.support.wire.stand_in import StandIn

pytestmark = pytest.mark.skipif(not shutil.which("setpriv"), reason="needs Linux's util-linux")


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def unprivileged():
    """Permissions bind root only once it has given up the right to override them."""
    return ("setpriv", "--bounding-set=-dac_override,-dac_read_search") if not os.geteuid() else ()


def another_users(name, mode):
    return lambda folder: (folder / name).touch(mode)


def orphan_row(folder):
    query(folder / "kings.db", "INSERT INTO displays (table_id) VALUES (7)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (another_users("kings.lock", 0o444), "kings.lock (Permission denied)"),
        (another_users("last-ids.json", 0), "last-ids.json (Permission denied)"),
        (another_users("logins.json", 0), "logins.json (Permission denied)"),
        (lambda folder: (folder / "kings.lock").mkdir(), "kings.lock (It is a folder)"),
        (lambda folder: (folder / "kings.lock").symlink_to("x"), "kings.lock (It is a link)"),
        (orphan_row, "a row of displays refers to nothing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_both_name_the_same_fault(discord, tmp_path, unprivileged, spoil, cause):
    spoil(make_database(tmp_path / "data", version=1).parent)
    status, report = await run_to_end(discord, tmp_path, "doctor", under=unprivileged)
    assert status == 1 and cause in report
    status, refusal = await run_to_end(
        discord, tmp_path, "run", "--pace-restarts", under=unprivileged
    )
    assert status == 78 and cause in refusal


async def test_both_fail_with_no_room_for_a_database(discord, tmp_path):
    cramped = {"under": ("prlimit", "--fsize=8000"), "env": {"PYTHONDONTWRITEBYTECODE": "1"}}
    status, report = await run_to_end(discord, tmp_path, "doctor", **cramped)
    assert status == 1 and "FAIL  Data folder" in report
    status, _ = await run_to_end(discord, tmp_path, "run", **cramped)
    assert status == 78


async def test_doctor_leaves_the_folder_as_it_was_and_passes_what_runs(
    discord, tmp_path, unprivileged
):
    folder = make_database(tmp_path / "data", version=1).parent
    for name in ("last-ids.json", "last-ids.json.partial", "kings.db.old"):
        (folder / name).touch(0o444)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    status, report = await run_to_end(discord, tmp_path, "doctor", under=unprivileged)
    assert status == 0 and "will upgrade" in report
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    async with Process(discord, tmp_path, "run", under=unprivileged) as bot:
        await bot.connected()
