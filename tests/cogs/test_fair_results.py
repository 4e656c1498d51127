"""Results that can be neither farmed nor had from someone who did not agree."""

from tests.support.decks import QUICK, QUICK_WIN, STUCK
from tests.support.play import board, load_dice, open_lobby, start_game, table_at


async def forfeit(world, winner, leaver):
    await start_game(world, winner, leaver, deck=STUCK, draw="end")
    for person in (winner, leaver, winner):
        await person.slash("kings draw", wait=1)
    await leaver.slash("kings leave")
    await winner.click("Take the win")
    return world.messages()[-1].text


async def test_only_two_wins_a_day_over_one_leaver_count(world, ann, bob, cat, admin):
    endings = [await forfeit(world, ann, bob) for _ in range(3)]
    assert ["only two wins a day" in ending for ending in endings] == [False, False, True]
    assert "2 wins in 2 games" in (await ann.slash("stats")).text
    assert "0 wins in 3 games" in (await bob.slash("stats")).text
    assert "only two" not in await forfeit(world, ann, cat)
    await admin.slash("kings-admin void", table=1)  # It makes no room for another.
    await admin.click("Void it")
    await bob.slash("kings-settings forget")
    await bob.click("Yes, forget me")
    assert "only two" in await forfeit(world, ann, bob)
    await world.advance(24 * 3600)
    assert "only two" not in await forfeit(world, ann, bob)


async def test_a_guest_is_told_of_a_faster_pace_and_start_waits_for_them(world, ann, bob):
    await open_lobby(world, ann, bob, pace="daily", rated=False)
    await ann.submit(await ann.click("House rules"), {"Pace": "2 minutes a turn", "Variants": []})
    assert "2 minutes a turn" in bob.dms[-1].text and "counts in the standings" in bob.dms[-1].text
    assert "Bob" in (await ann.click("Start", board(world))).text
    assert not table_at(world).under_way and len(bob.dms) == 2
    await bob.click("Agree", bob.dms[-1])
    await ann.click("Start", board(world))
    assert table_at(world).under_way


async def test_a_substitutes_win_is_never_the_leavers(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    await ann.slash("kings leave")
    assert "Ann's substitute went out" in world.messages()[-1].text
    assert "Average penalty: 35.0" in (await ann.slash("stats")).text
    (matches,) = (await ann.slash("history")).message.selects
    await ann.choose(next(iter(matches.options)), matches)
    last = (await ann.click("Last")).text
    assert "goes to Ann's substitute" in last and "A substitute is playing for Ann" in last


async def test_an_ending_in_words_tells_the_last_turn_and_why_no_rating_moved(world, ann, bob):
    await bob.slash("kings-settings preferences", pictures=False)
    await start_game(world, ann, bob, deck=QUICK)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move, wait=0.3)
    await world.advance(2)
    assert "**Ann** played 8 of spades on 9 of hearts (north)" in bob.dms[-1].text
    assert "before everyone had a turn" in bob.dms[-1].text


async def test_the_last_reminder_says_what_is_at_stake(world, ann):
    await start_game(world, ann, computers=1, deck=STUCK, draw="end")
    await world.advance(90)
    assert "your loss" not in ann.dms[-1].content
    await world.advance(122)
    assert "ends as your loss" in ann.dms[-1].content
    await world.advance(30)
    assert "Time ran out for Ann" in ann.dms[-1].text


async def test_a_forgotten_leaver_spoils_no_win_over_someone_else(world, ann, bob, cat):
    for _ in range(2):
        await forfeit(world, ann, bob)
    await bob.slash("kings-settings forget")
    await bob.click("Yes, forget me")
    assert "only two" not in await forfeit(world, ann, cat)


async def test_an_invitation_is_consent_only_to_the_rules_that_it_showed(world, ann, bob):
    await ann.slash("kings new", pace="daily")
    await ann.slash("kings invite", player=bob)
    invitation = world.messages()[-1]
    await ann.submit(await ann.click("House rules"), {"Pace": "2 minutes a turn"})
    await bob.click("Join", invitation)
    await ann.slash("kings start")
    assert not table_at(world).under_way and "2 minutes a turn" in bob.dms[-1].text


async def test_an_admin_cannot_end_a_solo_game_where_nobody_would_see(world, admin):
    load_dice(world, deck=QUICK)
    await admin.slash("kings solo")
    assert "no open table" in (await admin.slash("kings-admin end", table=1)).text


async def test_a_summary_names_who_went_out_whoever_leaves_later(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK, target=100)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move, wait=0.3)
    await ann.slash("kings leave")
    assert "Ann went out" in world.messages()[-1].text
    assert "Take the win" in bob.dms[-1].labels


async def test_someone_without_dms_is_told_that_they_lost_their_seat(world, ann, bob):
    ann.close_dms()
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    await world.advance(120)
    await bob.click("Draw")
    await world.advance(122)
    alert = world.messages()[-1]
    assert alert.pinged == {ann.id} and "/kings join" in alert.text
