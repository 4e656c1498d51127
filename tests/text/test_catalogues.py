"""Each catalogue is complete and well formed, and the bot fits Discord's limits in it."""

import re
from functools import cache

import pytest
from babel.messages.pofile import read_po

from bot.engine.legality import distinct_moves
from bot.engine.moves import parse_move
from bot.engine.views import seat_view
from bot.features.puzzles.rules.lesson import STEPS
from bot.pictures.lesson import lesson_png
from bot.text import guide, house_rules
from bot.text.cards import move_name
from bot.text.language import CATALOGUES, _, catalogue_files, language_for, use_language
from bot.text.typed.reader import read_move
from bot.text.typed.refusals import NoMove, Unreadable
from tests.support.decks import QUICK, QUICK_WIN, dealt
from tests.support.made_up_language import template
from tests.support.nights import Evening
from tests.support.play import load_dice, press_action, table_at
from tests.support.puzzles import press_move, solve, store_puzzles

CODES = list(catalogue_files())
DISCORD_LOCALES = {"es": "es-419", "pt_BR": "pt-BR"}
FOUR_SEATS = QUICK.replace("| 9H", "| 2C 2D 2H 3C 3D 3S 4C | 4D 4H 5D 5S 6C 6H 7C | 9H")
every_language = pytest.mark.parametrize("code", CODES)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@cache
def english():
    return {(m.context, forms(m.id)[0]): m for m in template() if m.id}


def marks(text):
    """What a translation must carry over: fields, commands and balanced markdown."""
    fields = set(re.findall(r"\{[^}]*\}|[{}]", text))
    commands = set(re.findall(r"/(?:kings[\w-]*|leaderboard|stats|history)\b", text))
    return fields, commands, text.count("**") % 2, text.count("`") % 2


def test_discords_locales_find_their_catalogues_and_others_fall_back_to_english():
    locales = ("es-ES", "es-419", "pt-BR", "fr", "de", "ru", "en-US", "ja", None)
    found = [language_for(locale).code for locale in locales]
    assert found == ["es", "es", "pt_BR", "fr", "de", "ru", "en", "en", "en"]


@cache
def catalogue_of(code):
    with catalogue_files()[code].open("rb") as file:
        return read_po(file, abort_invalid=True)


def translated(code):
    done = (m for m in catalogue_of(code) if m.id and not m.fuzzy and any(forms(m.string)))
    return {(m.context, forms(m.id)[0]): m for m in done}


@pytest.mark.release
@every_language
def test_every_sentence_is_translated(code):
    assert not english().keys() - translated(code).keys()


@every_language
def test_translations_are_current_and_lack_no_field_or_plural_form(code):
    catalogue, entries = catalogue_of(code), translated(code)
    assert not entries.keys() - english().keys()
    for key, entry in entries.items():
        source, translations = english()[key], forms(entry.string)
        assert len(translations) == (catalogue.num_plurals if source.pluralizable else 1), key
        for translation in translations:
            assert translation and marks(translation) == marks(forms(source.id)[-1]), key
            in_the_picker = any(path.startswith("cogs/") for path, _line in source.locations)
            assert len(translation) <= 100 or not in_the_picker, key


@every_language
def test_choices_and_the_lessons_captions_are_not_cut_short(code):
    tables = (house_rules.DRAW_RULES, house_rules.SCORINGS, house_rules.TARGETS, house_rules.PACES)
    with use_language(code):
        assert not [c() for table in tables for c in table.values() if len(c()) > 100]
        assert all(len(choice.meaning()) <= 100 for choice in house_rules.EXTRAS.values())
        assert lesson_png(guide.lesson_captions())


@pytest.mark.parametrize("code", ["en", *CODES])
def test_a_menus_prompt_fits_a_phone(code):
    """A prompt ends in an ellipsis. A screen 390 px wide cuts a long one off."""
    with use_language(code):
        prompts = [_(text, side="W") for _context, text in english() if text.endswith("…")]
    assert len(prompts) > 10 and not [prompt for prompt in prompts if len(prompt) > 32]


TYPED = {
    "es": ("8 de picas al norte", "juego el ocho de picas en el nueve de corazones"),
    "pt_BR": ("8 de espadas no norte", "oito de espadas sobre o nove de copas"),
    "fr": ("8 de pique au nord", "le huit de pique sur le neuf de coeur"),
    "de": ("Pik 8 auf Norden", "die Pik Acht auf Herz Neun"),
    "ru": ("8 пик на север", "восьмерку пик на девятку червей"),
}


@every_language
def test_moves_are_read_in_the_language_and_in_english_and_notation(code):
    assert (CATALOGUES / f"{code}.toml").exists()
    view = seat_view(dealt(QUICK.replace("3H 2S", "KH JK"), "0:W>S", jokers=True), 0)
    with use_language(code):
        for text in (*TYPED.get(code, ()), "8S>N", "8s n", "eight of spades on north"):
            assert read_move(text, view) == parse_move("8S>N"), text
        for move in view.legal:
            assert read_move(str(move), view) == move
        for move in distinct_moves(view.legal, view.public.piles):
            assert read_move(move_name(move, view.public.piles), view) == move
        for example in re.findall("`([^`]+)`", Unreadable().explain()):
            try:
                read_move(example, view)
            except NoMove as refusal:
                assert not isinstance(refusal, Unreadable), example


@pytest.fixture
def people(world, code):
    """Four with the longest names, full of characters that need escaping."""
    locale = DISCORD_LOCALES.get(code, code)
    world.set_locale(locale)
    people = [world.add_member(f"{letter}_" * 16, admin=True) for letter in "WXYZ"]
    for person in people:
        person.locale = locale
    return people


async def win_at_once(world, winner, leaver):
    await leaver.slash("kings leave")
    for move in QUICK_WIN:
        await winner.slash("kings play", move=move, wait=0)
    await world.advance(2)
    assert table_at(world) is None


@every_language
async def test_a_tour_of_every_screen_stays_within_discords_limits(world, people, code):
    """The simulated Discord fails a test on any message that is too long."""
    host, reader, absent, _last = people
    await reader.slash("kings-settings preferences", pictures=False)
    load_dice(world, deck=FOUR_SEATS)
    await host.slash("kings new", target=50, pairs=True, jokers=True, must_play=True, rated=False)
    assert (await press_action(host, "house")).form
    for guest in people[1:]:
        await guest.slash("kings join", wait=0)
    for command in ("kings start", "kings rules", "kings help", "kings pause"):
        await host.slash(command)
    await win_at_once(world, host, absent)
    await host.slash("kings new")
    for command, person in [*(("join", guest) for guest in people[1:]), ("start", host)]:
        await person.slash(f"kings {command}", wait=0)
    await win_at_once(world, host, absent)
    for command in ("leaderboard", "stats", "history"):
        await reader.slash(command)
    (matches,) = reader.ephemerals[-1].selects
    await reader.choose(next(iter(matches.options)), matches)
    assert await press_action(reader, "step") and await press_action(host, "ranks")
    for command in ("defaults", "season", "status", "announce", "language"):
        await host.slash(f"kings-admin {command}")
    for command in ("preferences", "forget"):
        await host.slash(f"kings-settings {command}")

    await reader.slash("kings learn")
    for step in STEPS:
        for question in step.questions:
            await press_move(reader, question.answer)
        await press_action(reader, "learn-step")
    assert await press_action(reader, "ladder-play")
    await reader.slash("kings ladder")
    store_puzzles(world)
    await reader.slash("kings daily")
    await solve(reader)

    evening = Evening(world)
    await host.slash("kings-night new", rounds=1)
    world.deny("attach_files")
    for person in people:
        await person.slash("kings-night join", wait=0)
    await host.slash("kings-night start", wait=6)
    await evening.play_game()
    with use_language(code):
        assert evening.said(_("The game night is over"))
    assert not evening.said("The game night is over")
