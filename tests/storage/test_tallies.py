"""Limits that outlast being forgotten, and the secret that keys them."""

import os

from bot.storage.opening import open_database
from bot.storage.secret import SECRET_FILE
from bot.storage.tallies import Tally, drop_expired


async def digest_in(folder):
    database = await open_database(folder)
    await database.close()
    return database.digest(1234)


async def test_a_digest_is_this_copys_own_and_outlasts_a_restart(tmp_path):
    first = await digest_in(tmp_path / "one")
    assert first == await digest_in(tmp_path / "one") != await digest_in(tmp_path / "two")
    secret = tmp_path / "one" / SECRET_FILE
    assert os.name == "nt" or secret.stat().st_mode & 0o077 == 0
    assert secret.read_bytes().strip(b'"') not in (tmp_path / "one" / "kings.db").read_bytes()

    secret.write_text("")
    assert await digest_in(tmp_path / "one") != first


async def test_each_kind_is_counted_apart_until_it_expires(tmp_path):
    database, sent, won = await open_database(tmp_path), Tally("sent"), Tally("won")
    async with database.resources, database.transaction() as session:
        for tally, who, what, until in [(sent, 1, 7, 10), (sent, 1, 8, 20), (won, 1, 9, 20)]:
            await tally.add(session, who, what, until=until)
        assert [await sent.of(session, 1, now) for now in (9, 10, 20)] == [[7, 8], [8], []]
        assert await sent.of(session, 2, 0) == []
        await drop_expired(session, 10)
        assert await sent.of(session, 1, 0) == [8]
