"""Nights played to a champion on the real bot."""

import pytest

from bot.features.nights.rules import scoring
from bot.features.nights.rules.draw import table_sizes
from bot.features.nights.rules.progress import PUT_AWAY_SECONDS
from bot.features.nights.sentences import MEDALS
from bot.features.nights.service import Nights
from tests.support.play import hand, press_next


@pytest.mark.parametrize(("count", "target"), [(4, None), (5, None), (14, 0), (33, 0)])
async def test_a_night_with_a_no_show_a_latecomer_and_restarts(world, evening, count, target):
    await evening.open(count, target=target)
    await evening.restart()
    await evening.start()
    assert [len(table.seats) for table in evening.tables] == table_sizes(count)
    assert all(hand(person) for person in evening.people)
    assert "Game 1 of 3" in evening.message.text and "`1`" not in evening.message.text
    for table in evening.tables:
        assert f"<#{table.channel_id}>" in evening.message.text
        assert "Kings in the Corner" in world.messages(evening.thread_of(table))[-1].text
    threads = {table.channel_id for table in evening.tables}
    assert len(threads) == len(evening.tables)

    first = evening.tables[0]
    no_show = next(p for p in evening.people if first.seat_of(p.id) == first.round.state.turn)
    late = evening.newcomer()
    assert "from the next game" in (await late.click("Join", evening.message)).text
    assert evening.table_of(late) is None
    await evening.finish(evening.tables[0], [no_show])
    await evening.restart(downtime=3600)
    await evening.play_game([no_show])
    assert "The next game starts" in evening.message.text and "`1`" in evening.message.text
    await evening.restart()
    for number in (2, 3):
        await evening.next_game()
        assert f"Game {number} of 3" in evening.message.text
        assert [len(table.seats) for table in evening.tables] == table_sizes(count)
        assert {t.id for t in evening.threads if t.thread_metadata.archived} == threads
        threads |= {table.channel_id for table in evening.tables}
        assert evening.table_of(late) and not evening.table_of(no_show)
        await evening.play_game()

    night = evening.night
    totals = scoring.standings(night)
    names = [night.people[total.player].name for total in totals]
    assert sum(total.points for total in totals) == 3 * count * 6
    assert totals[names.index(no_show.name)].points == 0
    await evening.restart()
    await world.advance(PUT_AWAY_SECONDS + 5)
    (ending,) = evening.said("is the champion")
    assert f"**{names[0]}** is the champion" in ending.text
    for total, name in zip(totals[1:3], names[1:3], strict=True):
        assert f"{MEDALS[total.place - 1]} {name}" in ending.text
    assert len(evening.said("Game 3 of 3")) == 1 and evening.message.labels == ["Review"]
    assert {t.id for t in evening.threads if t.thread_metadata.archived} == threads
    assert len(evening.threads) == len(threads) and not list(evening.services[Nights])
    winner = next(person for person in evening.people if person.name == names[0])
    assert "🏆 1 title" in (await winner.slash("stats")).text
    assert "title" not in (await no_show.slash("stats")).text
    assert names[0] in (await no_show.slash("kings-night standings")).text


async def test_a_night_of_one_deal_played_by_what_is_on_the_screen(world, evening):
    await evening.open(4, rounds=1, target=0)
    await evening.start()
    thread = evening.thread_of(evening.tables[0])
    while evening.tables:
        assert any([await press_next(person, wait=0.5) for person in evening.people])
    await world.advance(4)
    assert evening.said("is the champion")
    for ending in (world.messages(thread)[-1], *(person.dms[-1] for person in evening.people)):
        assert f"standings are in <#{world.channel.id}>" in ending.text
        assert ending.labels == (["Review", "Replay"] if ending.in_dm else [])
    refusal = await evening.people[0].click_id("k1:rematch:1", world.messages(thread)[-1])
    assert refusal.text and not list(evening.services.tables)
    await world.advance(PUT_AWAY_SECONDS + 5)
    assert "round 1" in (await evening.people[0].click("Review", evening.message)).text.lower()
    assert "have not played" in (await evening.opener.click("Review", evening.message)).text
