"""`kings-corner backup` and `kings-corner restore`."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.support.databases import make_database, notes_in, query


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KINGS_DATA_DIR", "data")
    return make_database(Path("data"), score="1")


def kings_corner(*arguments):
    return CliRunner().invoke(main, arguments)


@pytest.mark.parametrize(
    ("target", "folder"),
    [((), "data/backups"), (("data/backups",), "data/backups"), ((".",), "."), (("my.db",), ".")],
)
def test_backup_prints_where_the_copy_went(target, folder):
    copy = Path(kings_corner("backup", *target).stdout.strip())
    assert (copy.parent, notes_in(copy)) == (Path(folder), {"score": "1"})


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("data/kings.db", "exists already"),
        ("data/backups/for-ever.db", "names its own copies"),
        ("nowhere/my.db", "cannot write"),
        ("nowhere/", "there is no folder"),
    ],
)
def test_backup_refuses_a_bad_target(database, target, cause):
    result = kings_corner("backup", target)
    assert result.exit_code == 78 and cause in result.stderr
    assert notes_in(database) == {"score": "1"}


def test_backup_of_the_wrong_folder_makes_nothing(monkeypatch):
    monkeypatch.setenv("KINGS_DATA_DIR", "dta")
    assert "there is no database at" in kings_corner("backup").stderr
    assert not Path("dta").exists()


def test_restore_goes_back_to_the_backup_and_says_where_the_old_database_is(database):
    copy = kings_corner("backup").stdout.strip()
    query(database, "UPDATE notes SET value = '2'")
    replaced = kings_corner("restore", copy).stdout.split()[-1].rstrip(".")
    assert (notes_in(database), notes_in(replaced)) == ({"score": "1"}, {"score": "2"})


def test_restore_fills_a_new_machines_empty_folder(database, monkeypatch):
    monkeypatch.setenv("KINGS_DATA_DIR", "new")
    assert kings_corner("restore", str(database)).exit_code == 0
    assert notes_in("new/kings.db") == {"score": "1"}


def test_restore_of_a_file_that_is_no_database_asks_for_another(database):
    Path("notes.txt").write_text("not a database\n" * 20)
    result = kings_corner("restore", "notes.txt")
    assert result.exit_code == 78 and result.stderr.endswith("; choose another backup\n")
    assert notes_in(database) == {"score": "1"}


def test_restore_reads_a_backup_on_a_network_share(database, monkeypatch):
    copy = kings_corner("backup").stdout.strip()
    query(database, "UPDATE notes SET value = '2'")
    # On Windows, the URI of a file on a share names a host.
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://nas/share{path.as_posix()}")
    assert kings_corner("restore", copy).exit_code == 0
    assert notes_in(database) == {"score": "1"}
