"""Presses that arrive together."""

from collections import Counter
from itertools import pairwise

from bot.engine.legality import pile_moves
from bot.engine.moves import DRAW, Entry, Play
from bot.engine.rules import Rules
from bot.engine.views import seat_view
from bot.players import easy
from bot.tables.options import Options
from tests.support.wire.players import answered
from tests.support.wire.seeding import one_press_from_the_end
from tests.support.wire.stand_in import until

SPEED = Options(rules=Rules(speed=True))


async def tap_five_times(party):
    [(player, offer)] = party.choices()
    presses = [party.glance(player, offer) for _ in range(5)]
    await until(lambda: all(press.interaction.acknowledged for press in presses))
    await until(lambda: any(press.interaction.redrawn_at for press in presses), "a new hand")
    return offer


def before_a_draw_that_plays_on(states, rng):
    """The one case in which a second Draw would be a legal move."""
    for table, after in pairwise(states):
        drew = DRAW in [move for _, move in after.round.moves[len(table.round.moves) :]]
        same_turn = after.round.state.turn == table.round.state.turn
        if drew and same_turn and not after.round.state.forced:
            return table
    raise LookupError("this game has no such draw")


async def test_draw_pressed_many_times_draws_once(club):
    [party] = await club.seed(stage=before_a_draw_that_plays_on)
    async with club.bot() as bot:
        offer = await tap_five_times(party)
        await club.in_step()
        assert await bot.stop() == 0
    [table] = (await club.stored()).tables.values()
    assert [move for _, move in table.round.moves[offer.position :]].count(DRAW) == 1
    assert DRAW in seat_view(table.round, table.round.moves[-1].seat).legal


async def test_winning_move_pressed_many_times_wins_once(club):
    [party] = await club.seed(stage=one_press_from_the_end)
    async with club.bot():
        await tap_five_times(party)
        stored = await club.in_step()
    assert party.finished and stored.results == 1 and stored.miscounts == []


async def entries_so_far(club):
    [table] = (await club.stored()).tables.values()
    return len(table.round.moves)


def with_a_pile_for_anyone_to_move(states, rng):
    return next(table for table in states if any(pile_moves(table.round.state.piles)))


async def test_four_speed_players_race_for_one_pile_and_then_to_the_end(club):
    [party] = await club.seed(sizes=(4,), options=SPEED, stage=with_a_pile_for_anyone_to_move)
    party.rematches, at = False, await entries_so_far(club)
    async with club.bot() as bot:
        scramble = [party.press(*choice) for choice in party.choices()]
        [move] = {press.offer.move for press in scramble}
        assert len(scramble) == 4
        await answered(*scramble)
        [table] = (await club.in_step()).tables.values()
        [winner] = [seat for seat, made in table.round.moves[at:] if made == move]
        news = f"{party.players[winner].user.name} got to"
        told = [news in player.hand.text.replace("*", "") for player in party.players]
        assert told == [seat != winner for seat in range(4)]

        def race():
            for choice in party.choices():
                party.press(*choice)
            return party.finished

        await until(race, "the end of the round")
        await until(lambda: not any(player.moves for player in party.players), "the last hands")
        stored = await club.in_step()

    [table] = stored.tables.values()
    made = Counter(_what(entry) for entry in table.round.moves[at:] if entry.seat is not None)
    pressed = Counter(_what(Entry(table.seat_of(p.user.id), p.offer.move)) for p in party.presses)
    assert made < pressed and len({seat for seat, _ in made}) == 4
    assert all(press.interaction.acknowledged for press in party.presses)
    assert stored.results == 1 and stored.miscounts == [] and "Traceback" not in bot.output


def _what(entry):
    """A card meant for one empty place may be put in another."""
    return entry.seat, entry.move.card if isinstance(entry.move, Play) else entry.move


def with_two_plays_in_different_places(states, rng):
    for table in states:
        plans = [easy.plan(seat_view(table.round, seat)) for seat in (0, 1)]
        plays = [move for plan in plans for move in plan if isinstance(move, Play)]
        if len({play.to for play in plays}) == 2:
            return table
    raise LookupError("this game has no such moment")


async def test_speed_presses_for_different_places_both_stand(club):
    [party] = await club.seed(sizes=(2,), options=SPEED, stage=with_two_plays_in_different_places)
    at = await entries_so_far(club)
    async with club.bot():
        presses = [party.press(*choice) for choice in party.choices()]
        await answered(*presses)
    [table] = (await club.stored()).tables.values()
    made = table.round.moves[at:]
    assert {Entry(seat, presses[seat].offer.move) for seat in (0, 1)} <= set(made)
