"""Whole games on the real bot, pressing only what is on the screen."""

import pytest

from tests.support.play import (
    board,
    load_dice,
    play_on,
    press_next,
    start_game,
    table_at,
    type_next,
)


def summary(world):
    return world.messages()[-1]


@pytest.mark.parametrize("act", [press_next, type_next], ids=["buttons", "commands"])
@pytest.mark.parametrize(("players", "draw"), [(2, "chain"), (3, "end"), (4, "start")])
async def test_a_game_with_a_restart_in_the_middle_ends_on_the_leaderboard(
    world, ann, bob, cat, dan, players, draw, act
):
    people = [ann, bob, cat, dan][:players]
    await start_game(world, *people, draw=draw, seed=players)
    await play_on(world, people, act, until=lambda table: table.round.state.turn_number >= 2)
    before = table_at(world)
    await world.restart(downtime=5)
    assert table_at(world).round.record == before.round.record
    await play_on(world, people, act)

    winners = [person for person in people if f"🏆 {person.name} wins" in summary(world).text]
    assert len(winners) == 1
    assert summary(world).labels == ["Rematch", "Review", "Replay"]
    assert not board(world).buttons
    for person in people:
        assert f"{winners[0].name} wins" in person.dms[-1].text
        assert not [m for m in person.dms[:-1] if set(m.labels) - {"Replay"} or m.selects]
    assert winners[0].name in (await ann.slash("leaderboard")).text


async def test_a_game_can_be_set_up_and_played_by_commands_in_the_dm(world, ann, bob):
    load_dice(world)
    await ann.slash("kings new")
    await bob.slash("kings join")
    await ann.slash("kings start", where=ann.dm)
    ann.channel, bob.channel = ann.dm, bob.dm
    await play_on(world, [ann, bob], type_next)
    assert "wins" in summary(world).text


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
async def test_one_person_plays_a_computer_in_a_single_dm(world, ann, level):
    load_dice(world, seed=3)
    await ann.slash("kings new")
    await ann.click("Add computer")
    await ann.choose(f"Computer: {level}")
    await ann.click("Start")
    await play_on(world, [ann])
    assert f"Computer ({level})" in summary(world).text
    assert f"**Computer ({level})** " in board(world).embeds[0].description
    assert len(ann.dms) == 2  # The welcome, and one hand that is edited in place.


@pytest.mark.parametrize(
    "options",
    [
        {"queens": True},
        {"jokers": True},
        {"must_play": True, "scoring": "kings"},
        {"speed": True},
    ],
    ids=lambda options: "+".join(options),
)
async def test_each_variant_is_played_to_the_end(world, ann, bob, options):
    await start_game(world, ann, bob, seed=5, **options)
    assert all(getattr(table_at(world).rules, rule) == value for rule, value in options.items())
    await play_on(world, [ann, bob])
    assert "🏆" in summary(world).text


async def test_both_partners_win_at_pairs(world, ann, bob, cat, dan):
    await start_game(world, ann, bob, cat, dan, pairs=True)
    await play_on(world, [ann, bob, cat, dan])
    assert "Ann and Cat win" in summary(world).text or "Bob and Dan win" in summary(world).text
    assert "🔷 Blue" in summary(world).text


async def test_a_match_to_100_rotates_the_first_seat_and_survives_a_restart_between_rounds(
    world, ann, bob, cat
):
    people, firsts = [ann, bob, cat], []
    await start_game(world, *people, target=100, seed=2)
    table_id = table_at(world).id
    while table := table_at(world):
        firsts.append(table.round.state.first)
        await play_on(world, people, until=lambda table: table.round.state.result)
        if len(firsts) == 1:
            await world.restart(downtime=600)
            load_dice(world, seed=9)
            assert "Round 1 is over" in summary(world).text
        await play_on(world, people, until=lambda table: table.round_number > len(firsts))

    table = await world.as_bot(world.bot.services.tables.recall(table_id))
    assert len(firsts) > 1
    assert firsts == [(firsts[0] + number) % 3 for number in range(len(firsts))]
    assert max(table.totals) >= 100
    winner = people[table.totals.index(min(table.totals))]
    assert f"{winner.name} wins the match" in summary(world).text
    assert f"= {max(table.totals)}" in summary(world).text
    assert sum("is over" in message.text for message in world.messages()) == len(firsts) - 1


async def test_everything_switched_on_together_is_played_to_the_end(world, ann, bob):
    everything = dict.fromkeys(["pairs", "queens", "jokers", "speed", "must_play"], True)
    await start_game(world, ann, bob, computers=2, target=25, scoring="kings", **everything)
    await play_on(world, [ann, bob])
    assert "win the match" in summary(world).text


async def test_a_player_whose_dms_are_closed_plays_through_my_hand(world, ann, bob):
    closed = bob.close_dms()
    await start_game(world, ann, bob)

    async def answer_the_call(person):
        called = any(person.id in message.pinged for message in world.messages())
        if person is bob and called and not any("Your cards" in m.text for m in bob.ephemerals):
            await bob.click("My hand")
        return await press_next(person)

    await play_on(world, [ann, bob], answer_the_call)
    assert "🏆" in summary(world).text
    assert closed.hits == 1
    assert not [m for m in world.messages() if "it is your turn" in m.text]
