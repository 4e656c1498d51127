"""The fullest table fits every limit of Discord's, in every language."""

import random

import pytest

from bot.engine.moves import Entry
from bot.engine.views import seat_view
from bot.results.people import Person
from bot.tables import absence, lobby, match
from bot.tables.model import Moment, Phase
from bot.tables.options import Options
from bot.text.language import language_names, use_language
from bot.text.panel import length
from bot.ui.pages import edit_arguments
from bot.ui.screens.hand import hand_page
from bot.ui.screens.public import alert_page, summary_page, table_page
from tests.support.tables import CHANNEL, SERVER

# Every sign needs an escape, and since they look alike each gets its username too.
PEOPLE = [Person(key, 10**18 + key, "*_" * 16, username=f"{'_' * 31}{key}") for key in range(1, 7)]


def tables(options):
    """The lobby, and each turn of a match in which all hoard cards until the stock is gone."""
    moment = Moment(0, random.Random(1))
    table = lobby.new_table(CHANNEL, SERVER, options, PEOPLE)
    yield lobby.as_lobby(table, moment)
    table = absence.leave(lobby.as_dealt(table, moment), moment, PEOPLE[5].user_id)
    while not table.closure:
        if table.phase == Phase.BETWEEN_ROUNDS:
            table = match.deal_round(table, moment)
        seat = table.round.state.turn
        legal = seat_view(table.round, seat).legal
        table = match.apply_entry(table, moment, Entry(seat, legal[-1 if seat else 0]))
        if table.phase != Phase.PLAYING or table.revision % 40 == 0:
            yield table


@pytest.fixture(scope="module")
def stages():
    everything = {"pairs": True, "jokers": True, "queens": True, "target": 100}
    return [
        table
        for options in (Options().amended("chips", **everything), Options().amended(**everything))
        for table in tables(options)
    ]


def pages(table):
    yield table_page(table, 1e9)
    yield alert_page(table, table.people, table.people, 1e9)
    if table.current:
        yield hand_page(table, 1, "<#1>", 1e9)
        yield hand_page(table, 1, "<#1>", 1e9, in_words=True).as_text()
    if table.sheet:
        yield summary_page(table, 1e9)


@pytest.mark.parametrize("language", language_names())
async def test_every_message_fits(stages, language):
    with use_language(language):
        for page in (page for table in stages for page in pages(table)):
            sent = edit_arguments(page, None)
            assert length(sent["content"] or "") <= 2000 and len(page.rows) <= 5
            assert sum(map(len, sent["embeds"])) <= 6000
            for embed in sent["embeds"]:
                assert length(embed.description or "") <= 4096
                assert all(length(field.value) <= 1024 for field in embed.fields)
            assert len(page.as_text().content) <= 2000
