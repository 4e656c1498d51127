"""`kings-corner run` from an empty folder to a finished game, and from one start to the next."""

import discord as library

from bot.engine.moves import Play
from bot.engine.rounds import replay_steps
from bot.engine.views import seat_view
from bot.players import easy
from bot.storage.notes import write_note
from bot.storage.opening import open_database
from tests.support.wire.players import Party
from tests.support.wire.process import run_to_end


async def test_whole_game_is_played_from_an_empty_folder(discord, club):
    party = Party.gather(discord, discord.add_guild(), 2)
    party.rematches = False
    club.parties.append(party)
    async with club.bot() as bot:
        discord.command(party.players[0].user, party.channel, "kings new", pace="daily")
        await club.play_until(lambda: party.finished, "the end of the game")
        stored = await club.in_step()

    assert stored.results == 1 and await club.losses() == []
    assert all(press.interaction.acknowledged for press in party.presses)
    assert [session.intents for session in discord.gateway.sessions] == [
        library.Intents(guilds=True).value
    ]
    assert "Traceback" not in bot.output and " ERROR " not in bot.output
    # The benchmarks rest on these people playing as `easy` does, but for the rest of a run.
    record = stored.tables[party.table_ids[0]].round.record
    steps = list(replay_steps(record))
    for at in (press.offer.position for press in party.presses if press.offer.is_move):
        before, (seat, move) = steps[at], record.moves[at]
        assert _but_for_suit(move) == _but_for_suit(easy.plan(seat_view(before, seat))[0])


def _but_for_suit(move):
    return move.card.rank if isinstance(move, Play) else move


async def test_commands_are_synced_only_when_they_have_changed(discord, club):
    async def syncs_after_a_start():
        async with club.bot():
            return len(discord.requests_like("PUT /applications"))

    assert await syncs_after_a_start() == 1
    assert {"kings", "leaderboard", "stats"} <= {command["name"] for command in discord.commands}
    assert await syncs_after_a_start() == 1

    database = await open_database(club.data_dir)
    async with database.transaction() as session:
        await write_note(session, "synced commands", "those of an older release")
    await database.close()
    assert await syncs_after_a_start() == 2


async def test_second_process_is_refused_and_the_first_plays_on(discord, club):
    await club.seed()
    async with club.bot():
        await club.play(moves=2)
        status, output = await run_to_end(discord, club.folder, "run")
        assert status == 1 and "another kings-corner process" in output
        await club.play(moves=2)
    assert len(discord.gateway.sessions) == 1 and await club.losses() == []
