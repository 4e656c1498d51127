"""`/kings ladder`, climbed by what is on the screen."""

import json
from dataclasses import fields

import pytest

from bot.engine.rules import VARIANTS, DrawRule, Rules, Scoring
from bot.features.ladder import sentences as words
from bot.features.ladder.rules import RUNGS
from bot.features.ladder.screens import ladder_page
from bot.pictures.writing import can_write
from bot.storage.retention import sweep
from bot.text.language import use_language
from tests.support.decks import QUICK, QUICK_WIN
from tests.support.play import hand, load_dice, press_next

DAY = 24 * 3600
# The computer goes out on its first turn, after the player has drawn a card that fits nowhere.
LOST = "KD QC 9C 9S TD JD JH | 8S 7H 6S 5H 4S 3H 2S | 9H AS 6D 5C | 2C"
# The player wins as with QUICK, whoever begins, and the computer is left with 70 points or more.
COSTLY = "8S 7H 6S 5H 4S 3H 2S | QS QH QD QC JS JH JD | 9H AS AD AC | JC"


def game_of(world, person):
    return next(iter(world.bot.services.tables.of_user(person.id)), None)


async def start(world, person, deck=QUICK, **where):
    load_dice(world, deck=deck)
    page = (await person.slash("kings ladder", **where)).message
    await person.click(page.buttons[0], page)


async def win(person, moves=QUICK_WIN):
    for move in moves:
        await person.slash("kings play", move=move, wait=1)
    return person.dms[-1]


async def cleared(person):
    text = (await person.slash("kings ladder")).message.text
    return 12 if "whole ladder" in text else int(text.partition("**Rung ")[2].split(":")[0]) - 1


async def run(world, statement):
    async def write():
        async with world.bot.services.database.transaction() as session:
            return await session.all(statement)

    return await world.as_bot(write())


def test_the_rungs_show_every_variant_of_a_solo_game_each_in_its_sentence():
    def changes(rules):
        names = (field.name for field in fields(Rules))
        return [(n, getattr(rules, n)) for n in names if getattr(rules, n) != getattr(Rules(), n)]

    wanted = {(flag, True) for flag in VARIANTS if flag not in ("pairs", "speed")}
    wanted |= {("draw", rule) for rule in DrawRule if rule != Rules().draw}
    wanted |= {("scoring", rule) for rule in Scoring if rule != Rules().scoring}
    shown = [
        changes(rung.choice.options.for_seats(rung.choice.opponents + 1).rules) for rung in RUNGS
    ]
    assert {change for each in shown for change in each} == wanted
    for rung, each in zip(RUNGS, shown, strict=True):
        assert [name for name, _ in each] == ([] if rung.shows == "target" else [rung.shows])
    assert len({words.variant(rung).meaning() for rung in RUNGS}) == 12
    assert [rung.number for rung in RUNGS] == list(range(1, 13))
    ends = [(rung.choice.level, bool(rung.choice.options.target)) for rung in (RUNGS[0], RUNGS[-1])]
    assert ends == [("easy", False), ("hard", True)]


@pytest.mark.parametrize("language", ["en-US", "de", "es-ES", "fr", "pt-BR", "ru"])
def test_the_page_fits_and_the_font_has_its_letters(language):
    with use_language(language):
        page = ladder_page(11)
    assert len(page.picture.alt) <= 1024 and can_write(page.picture.alt.replace("\n", ""))
    assert page.picture.alt.splitlines()[1] in page.as_text().content
    assert all(len(o.label) <= 100 >= len(o.description) for o in page.rows[1].options)


def test_the_picture_and_its_alt_text_follow_the_progress():
    pictures = [ladder_page(count).picture for count in (0, 1, 12)]
    assert len({each.draw() for each in pictures}) == len({each.alt for each in pictures}) == 3


async def test_a_win_opens_the_next_rung_and_the_first_button_deals_it(world, ann):
    assert (await ann.slash("kings ladder")).message.files
    assert "keep nothing" in (await ann.slash("kings-settings export")).text
    await start(world, ann)
    assert "Rung 1: One round" in hand(ann).text
    await ann.slash("kings play", move="8s n")
    await ann.click("Undo")
    await world.restart()
    ending = await win(ann)
    assert "Rung 1 of 12 is cleared" in ending.text and "Queens start" in ending.text
    await world.restart()
    assert ending.labels[0] == "Play rung 2"
    await ann.click(ending.buttons[0], ending)
    table = game_of(world, ann)
    assert table.rules.queens and table.guild_id == world.server.id
    assert "Queens start" in hand(ann).text
    while not game_of(world, ann).round.state.turn_number:
        await press_next(ann)
    assert "Queens start" not in hand(ann).text
    assert await cleared(ann) == 1 and "rung 2" in (await ann.slash("kings menu")).text


async def test_a_win_with_a_hint_opens_nothing_and_the_player_is_asked_first(world, ann):
    await start(world, ann)
    assert "does not clear a rung" in (await ann.click("Hint")).text
    assert not game_of(world, ann).seats[0].hinted
    await ann.click("Show the hint")
    await ann.slash("kings play", move="8s n")
    await ann.slash("kings undo")
    await world.restart()
    ending = await win(ann)
    assert "does not clear a rung" in ending.text and ending.labels[0] == "Try again"
    assert await cleared(ann) == 0


async def test_losing_or_giving_up_costs_nothing_and_gains_nothing(world, ann):
    await start(world, ann)
    await win(ann)
    await ann.slash("kings ladder")
    load_dice(world, deck=LOST)
    await ann.choose("Rung 1: One round")
    await ann.slash("kings draw")
    await world.advance(30)
    assert "costs nothing" in ann.dms[-1].text and ann.dms[-1].labels[0] == "Try again"
    await start(world, ann)
    await ann.click_id(f"k1:claim:{game_of(world, ann).id}", hand(ann))
    assert "loss" not in (await ann.click("Give up")).text
    await ann.click("Give it up")
    assert not game_of(world, ann) and await cleared(ann) == 1
    assert not await run(world, "SELECT 1 FROM standings")


async def test_no_other_game_or_button_gets_round_a_rung(world, ann, bob):
    load_dice(world, deck=QUICK)
    await ann.slash("kings solo", rated=False)
    await start(world, ann)
    assert "in hand" in hand(ann).text
    await win(ann)
    page = (await ann.slash("kings ladder")).message
    for number in (0, 2, 12, 13):
        reply = await ann.click_id(f"k1:ladder-play:{number}", page)
        assert not game_of(world, ann) and ("clear rung 1 first" in reply.text) == (0 < number < 13)
    await start(world, ann)
    rung = game_of(world, ann)
    await ann.slash("kings solo", opponents=3)
    assert game_of(world, ann).id == rung.id
    await win(ann)
    page = (await bob.slash("kings ladder")).message
    for control in (f"k1:ladder-play:2:{rung.id}", "k1:ladder-play:2"):
        await bob.click_id(control, page)
    assert not game_of(world, bob) and not await run(world, "SELECT 1 FROM players WHERE id > 1")


async def test_an_old_rung_takes_nothing_away_and_the_top_has_no_next(world, ann):
    await start(world, ann)
    first = await win(ann)
    await run(world, "UPDATE ladder_progress SET cleared = 11")
    await ann.click_id("k1:ladder-play:1", first)
    await win(ann)
    assert await cleared(ann) == 11
    await start(world, ann, deck=COSTLY)
    await win(ann)
    assert await cleared(ann) == 11, "A round is not the match."
    await ann.click("Ready")
    while game_of(world, ann).round.state.turn:
        await world.advance(3)
    ending = await win(ann)
    assert "whole ladder" in ending.text and ending.labels[0] == "The ladder"
    assert await cleared(ann) == 12 and "12 of 12" in (await ann.slash("stats")).text


async def test_progress_follows_the_person_and_others_see_it_only_where_it_was_made(
    world, ann, bob
):
    await start(world, ann, where=ann.dm)
    await win(ann)
    assert "Rungs cleared: 1 of 12" in (await ann.slash("stats", where=ann.dm)).text
    assert "Rungs cleared: 1 of 12" in (await ann.slash("stats")).text
    assert "Rungs" not in (await bob.slash("stats", player=ann)).text
    await start(world, ann)
    assert "Rungs cleared: 1 of 12" in (await bob.slash("stats", player=ann)).text
    assert "Rungs" not in (await bob.slash("stats")).text


async def test_it_outlasts_the_server_and_is_exported_and_forgotten(world, ann):
    await start(world, ann)
    ending = await win(ann)

    async def exported():
        message = (await ann.slash("kings-settings export", where=ann.dm)).message
        return json.loads(next(iter(message.files.values())))["ladder"]

    assert await exported() == {"rungs_cleared": 1, "server_ids": [str(world.server.id)]}
    await run(world, "UPDATE guilds SET removed_at = 0")
    services = world.bot.services
    for days in (0, 31, 62):
        await world.as_bot(sweep(services.database, world.now + days * DAY + 1e9, services.kept))
    assert await exported() == {"rungs_cleared": 1, "server_ids": []}
    await ann.slash("kings-settings forget")
    await ann.click("Yes, forget me")
    await ann.click(ending.buttons[0], ending)
    assert not game_of(world, ann) and not await run(world, "SELECT 1 FROM ladder_progress")


async def test_text_only_gets_the_ladder_in_words_and_a_win_can_be_shared(world, ann):
    await ann.slash("kings-settings preferences", pictures=False)
    await start(world, ann)
    await win(ann)
    await ann.click("Share")
    assert "Rung 1 of 12 is cleared" in world.messages()[-1].text
    page = (await ann.click("The ladder", ann.dms[-1])).message
    assert not page.files
    assert [page.text.count(f"· {state}") for state in ("cleared", "open", "locked")] == [1, 1, 10]


async def test_the_lesson_ends_at_the_first_rung(world, ann):
    page = (await ann.slash("kings learn")).message
    page = (await ann.click_id("k1:learn-move:5:0:draw", page)).message
    assert page.labels == ["Play the ladder's first rung"]
    await ann.click(page.labels[0])
    assert "Rung 1" in hand(ann).text


@pytest.mark.parametrize("label", ["Play rung 2", "Share"])
async def test_a_second_tap_on_the_last_move_leaves_the_win_in_sight(world, ann, label):
    await start(world, ann)
    await win(ann, QUICK_WIN[:-1])
    await world.advance(20)
    await ann.click(hand(ann).buttons[0], wait=0.5)
    ending = ann.dms[-1]
    assert label in ending.labels[:3]
    assert "only just ended" in (await ann.click(label, ending)).text
    assert not game_of(world, ann) and not world.messages()
    await ann.click(label, ending)
    assert game_of(world, ann) or world.messages()
