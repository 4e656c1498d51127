"""Everything that a player reads goes through the catalogue of that reader."""

import ast
import json
import re
import shutil
from pathlib import Path

import pytest
from simcord.backend import serializers

from bot.features.puzzles.rules.lesson import STEPS
from bot.text import language
from tests.support.league import keys_of, league_in
from tests.support.made_up_language import LOCALE, template, translated, write_catalogue
from tests.support.nights import Evening, play_deal
from tests.support.play import load_dice, press_action, start_game, table_at
from tests.support.puzzles import fail, press_move, solve, store_puzzles

ROOT = Path(__file__).parents[2]
# Cards, places, numbers with their signs, and what Discord itself turns into a link or a time.
NOT_WORDS = re.compile(r"<t:\d+:\w>|[AJQK]\b|\b[NS]?[EW]\b|\b[NS]\b|\S+\.(png|json|csv)")
NAMES = re.compile("Card Room|" + "|".join(map(re.escape, language.language_names().values())))


@pytest.fixture
def catalogue(tmp_path, monkeypatch):
    shutil.copytree(language.CATALOGUES, tmp_path, dirs_exist_ok=True)
    write_catalogue(tmp_path)
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    language.language_for.cache_clear()
    yield
    language.language_for.cache_clear()


@pytest.fixture
def people(catalogue, world):
    world.set_locale(LOCALE)
    people = [world.add_member(name, admin=True) for name in ("Άννα", "Βίκυ", "Γιώτα")]
    for person in people:
        person.locale = LOCALE
    return people


def english_in(text):
    return set(re.findall("[A-Za-z]+", NOT_WORDS.sub("", NAMES.sub("", text))))


def assert_no_english(world):
    for message in world.gate.versions:
        alt_texts = [file["description"] or "" for file in message.raw.attachments]
        assert not english_in(" ".join([message.text, *alt_texts])), message


async def play_out(world, people, most_typed=12):
    """Past the first moves of a deal, turns are played by service, which is much quicker."""
    tables = world.bot.services.tables
    while table := table_at(world):
        if (
            table.phase == "playing"
            and len(table.round.moves) > most_typed
            and not table.rules.speed
        ):
            await world.as_bot(tables.change(table.id, play_deal))
        for person in people:
            moves = await person.autocomplete("kings play", "move")
            assert not english_in(" ".join(moves))
            if moves:
                await person.slash("kings play", move=next(iter(moves.values())), wait=1)
            elif table_at(world) and table_at(world).phase == "between rounds":
                await press_action(person, "ready")
        await world.advance(2)


@pytest.mark.parametrize(
    "rules",
    [
        {"target": 25, "scoring": "kings", "jokers": True},
        {"pairs": True, "queens": True, "must_play": True, "draw": "start"},
        {"speed": True, "rated": False},
    ],
    ids=lambda rules: next(iter(rules)),
)
async def test_whole_games_show_no_english(world, people, rules):
    host, guest, _ = people
    guest.close_dms()
    load_dice(world, seed=3)
    await host.slash("kings new", **rules)
    await press_action(guest, "join")
    await press_action(host, "start")
    await press_action(host, "fill")
    await world.advance(6)
    for person in (host, guest):
        for command in ("hand", "hint", "undo", "rules", "board", "join", "start"):
            await person.slash(f"kings {command}")
        for move in ("ks n", "qh on 2s", "?", "ne n"):
            await person.slash("kings play", move=move)
    await play_out(world, [host, guest])
    assert await press_action(host, "review") and await press_action(guest, "rematch")
    assert_no_english(world)


async def test_leaving_the_league_and_the_settings_show_no_english(world, people):
    host, guest, late = people
    load_dice(world, seed=3)
    await host.slash("kings new", target=25)
    form = (await host.click(translated("House rules"))).form
    words = re.findall(r'"(?:label|description)": "([^"]*)"', json.dumps(form, ensure_ascii=False))
    assert len(words) > 20 and not english_in(" ".join([*form, *words]))
    await press_action(guest, "join")
    await press_action(host, "start")
    await late.slash("kings join")
    await world.advance(121)
    await guest.slash("kings leave")
    await guest.slash("kings join")
    await play_out(world, [host, guest])
    for command in ("leaderboard", "stats", "kings help", "history"):
        await host.slash(command)
    (matches,) = host.ephemerals[-1].selects
    await host.choose(next(iter(matches.options)), matches)
    assert await press_action(host, "step") and await press_action(host, "ranks")
    await host.slash("stats", player=guest)
    for command in ("defaults", "season", "status", "end", "export", "announce"):
        await host.slash(f"kings-admin {command}")
    assert await press_action(host, "announce-here")
    for _ in ("do", "undo"):
        await host.slash("kings-admin void", table=1)
        assert await press_action(host, "void")
        await host.slash("kings-admin exclude", player=guest)
        assert await press_action(host, "exclude")
        await host.slash("history")
        await host.slash("stats", player=guest)
    assert await press_action(host, "season")
    for command in ("preferences", "export", "forget"):
        await host.slash(f"kings-settings {command}")
    assert await press_action(host, "forget-yes")
    assert_no_english(world)


async def test_the_lesson_and_the_puzzle_show_no_english(world, people):
    solver, loser, _ = people
    await solver.slash("kings learn")
    for step in STEPS:
        for question in step.questions:
            for move in sorted(question.choices, key=lambda move: move == question.answer):
                await press_move(solver, move)
        await press_action(solver, "learn-step")
    store_puzzles(world)
    assert not english_in(" ".join(await solver.autocomplete("kings daily", "date")))
    for day in ("?", "2999-01-01", "1999-01-01", "2025-12-31", "2026-01-01"):
        await solver.slash("kings daily", date=day)
    await solve(solver)
    await loser.slash("kings daily", where=loser.dm)
    await fail(loser)
    for action in ("puzzle-share", "puzzle-share", "puzzle-results", "puzzle-solution"):
        assert await press_action(solver, action) and await press_action(loser, action)
    await solver.slash("stats")
    assert_no_english(world)


async def test_each_message_is_in_the_language_of_its_reader(catalogue, world, ann, bob):
    world.set_locale("en-GB")
    ann.locale = LOCALE
    await ann.slash("kings new")
    await bob.click("Join")
    await ann.click("Start")
    await world.restart()
    await world.advance(200)
    assert translated("Your cards") in ann.dms[-1].text
    assert "Your cards" in bob.dms[-1].text and "Kings in the Corner" in world.messages()[0].text


async def test_a_person_chooses_a_language_for_all_that_only_they_see(catalogue, world, ann, bob):
    world.set_locale("en-GB")
    await start_game(world, ann, bob)
    reply = await ann.slash("kings-settings preferences", language=LOCALE)
    assert translated("Your settings") in reply.text
    options = reply.message.selects[0].options
    assert (options["English"], options["Ελληνικά"]) == ("en", LOCALE)
    assert translated("Your cards") in ann.dms[-1].text and "Your cards" in bob.dms[-1].text
    assert "Kings in the Corner" in world.messages()[0].text

    await world.restart()
    assert "Leaderboard" in (await ann.slash("leaderboard")).text
    refusals = [await ann.slash("leaderboard", season="9"), await ann.slash("kings play", move="?")]
    assert not any(english_in(refusal.messages[-1].text) for refusal in refusals)
    assert translated("All time") in await ann.autocomplete("leaderboard", "season")
    (file,) = (await ann.slash("kings-settings export")).message.files.values()
    assert json.loads(file)["language"] == LOCALE

    await ann.choose(translated("Automatic"))
    assert "Your cards" in ann.dms[-1].text
    ann.locale = LOCALE
    assert "Your settings" in (await ann.choose("English")).text
    await ann.click("Forget me")
    await ann.click("Yes, forget me")
    assert (
        translated("I keep nothing about you.") in (await ann.slash("kings-settings export")).text
    )
    async with world.bot.services.database.snapshot() as session:
        assert not await session.all("SELECT 1 FROM players WHERE language IS NOT NULL")


async def test_a_chosen_language_opens_a_form_with_no_query(catalogue, world, ann, monkeypatch):
    world.set_locale("en-GB")
    await ann.slash("kings-settings preferences", language=LOCALE)
    await ann.slash("kings new")
    monkeypatch.setattr(world.bot.services.database, "snapshot", None)
    assert translated("Pace") in (await ann.click("House rules")).form


async def test_an_admin_chooses_the_language_of_the_channel(catalogue, world, ann, bob, admin):
    await league_in(world).play(*await keys_of(world, ann, bob))
    news = world.add_channel()
    await admin.slash("kings-admin announce", channel=news)
    await start_game(world, ann, bob)
    assert "**Ελληνικά**" in (await admin.slash("kings-admin language", language=LOCALE)).text
    assert translated("Kings in the Corner") in world.messages()[0].text
    assert translated("Leaderboard") in world.messages(news)[0].text
    await world.restart()
    assert translated("Stats") in (await ann.slash("stats")).text
    assert (
        "Your cards" in ann.dms[-1].text
        and "Table" in (await admin.slash("kings-admin status")).text
    )
    await admin.choose("Automatic")
    assert "Kings in the Corner" in world.messages()[0].text
    world.set_locale(LOCALE)
    await world.advance(2)
    assert translated("Kings in the Corner") in world.messages()[0].text


async def test_where_the_server_has_no_language_a_table_keeps_its_hosts(
    catalogue, world, ann, bob, admin, monkeypatch
):
    ann.locale = LOCALE
    assert "whoever opened" in (await admin.slash("kings-admin language")).text
    await ann.slash("kings new")
    await bob.slash("kings join")
    await ann.slash("kings leave")
    await world.restart()
    await bob.slash("kings board")
    (lobby,) = world.messages()
    assert "Bob" in lobby.text and translated("Kings in the Corner") in lobby.text
    assert translated("Stats") in (await ann.slash("stats")).text
    assert "Leaderboard" in (await bob.slash("leaderboard")).text

    plain_server = serializers.guild_create_payload
    monkeypatch.setattr(
        serializers,
        "guild_create_payload",
        lambda *server: {**plain_server(*server), "features": ["COMMUNITY"]},
    )
    world.set_locale("en-US")
    await world.advance(2)
    assert "Kings in the Corner" in world.messages()[0].text
    assert "Stats" in (await ann.slash("stats")).text


async def test_there_a_night_keeps_its_openers_language_and_announcements_their_admins(
    catalogue, world, ann, bob, cat, dan, admin
):
    admin.locale, news = LOCALE, world.add_channel()
    role = world.server.create_role("Kings", mentionable=True)
    await admin.slash("kings-admin announce", channel=news, role=role)
    await world.restart()
    await admin.slash("kings-night new", rounds=1)
    for person in (ann, bob, cat, dan):
        await person.slash("kings-night join", wait=0)
    await admin.slash("kings-night start", wait=6)
    places = (news, world.channel, *Evening(world).threads)
    said = [message.text for place in places for message in world.messages(place)]
    assert len(places) > 2 and len(world.messages(news)) == 2
    assert english_in("\n".join(said)) <= {"Ann", "Bob", "Cat", "Dan", "Mod"}


async def test_the_command_picker_is_translated_but_for_names(catalogue, world):
    def check(node):
        assert not english_in(node["description_localizations"][LOCALE])
        assert not node.get("name_localizations")
        for choice in node.get("choices", ()):
            if choice["name"] not in language.language_names().values():
                assert not english_in(choice["name_localizations"][LOCALE])
        for option in node.get("options", ()):
            check(option)

    (sync,) = [request for request in world.gate.requests if request.method == "PUT"]
    for command in sync.json:
        check(command)


def test_every_marked_sentence_is_in_the_template_and_is_given_its_fields():
    known = {m.id if isinstance(m.id, str) else m.id[0] for m in template()}
    passing_on = ("language.py", "translator.py")
    for path in [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]:
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            mark = isinstance(call, ast.Call) and getattr(call.func, "id", None)
            if mark not in ("_", "ngettext", "pgettext", "Phrase") or path.name in passing_on:
                continue
            english, where = call.args[mark == "pgettext"].value, (path.name, call.lineno)
            given = {keyword.arg for keyword in call.keywords} | {"count"}
            assert english in known, where
            if mark != "Phrase" and None not in given:
                assert set(re.findall(r"\{(\w+)\}", english)) <= given, where


async def test_a_change_to_translations_alone_syncs_the_commands(catalogue, world):
    def syncs():
        return sum(request.method == "PUT" for request in world.gate.requests)

    await world.restart()
    assert syncs() == 1
    file = language.CATALOGUES / f"{LOCALE}.po"
    file.write_text(file.read_text("utf-8").replace(translated("Play"), "Παίξε"), "utf-8")
    language.language_for.cache_clear()
    await world.restart()
    _, again = (request for request in world.gate.requests if request.method == "PUT")
    assert "Παίξε" in str(again.json)


async def test_a_game_night_has_no_english(world, people):
    host, *_ = people = [*people, world.add_member("Δήμος")]
    people[-1].locale = LOCALE
    people[1].close_dms()
    world.fail("POST", "/channels/*/threads", status=503)
    await host.slash("kings-night new", rounds=2, minutes=2)
    for person in people:
        await press_action(person, "night-join", wait=0)
    await host.slash("kings-night join")
    evening = Evening(world)
    await world.advance(145)
    await evening.play_game(absent=people[-1:])
    await host.slash("kings-night leave")
    await evening.next_game()
    await evening.play_game()
    await host.slash("kings-night standings")
    assert evening.said("🥈") and not english_in(evening.threads[0].name)
    assert_no_english(world)
