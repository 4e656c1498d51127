"""A player's past matches in words, and a finished round one move at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.engine.rounds import Round
from bot.engine.scoring import Ending
from bot.engine.views import public_view, seat_view
from bot.league.history import HistoryPage
from bot.players.levels import Level
from bot.results.outcomes import MatchStatus, PastMatch, SeatOutcome
from bot.results.people import Person
from bot.results.scope import Scope
from bot.tables.model import TableFacts
from bot.text.board import piles_in_words, piles_spoken
from bot.text.cards import SIGNS, WORDS, Spelling, board_in_words, card_list, chip_count, cost
from bot.text.house_rules import rules_line
from bot.text.language import Phrase, _, join_and, ngettext
from bot.text.league.stats import NO_OWN_RECORD
from bot.text.modes import words_for
from bot.text.names import clip, inert, shown_names
from bot.text.panel import Panel, inline, lines, relative_time, sentences
from bot.text.seats import LEVEL_NAMES, badged_name, name, player_name
from bot.text.story import story

_PLACES = {2: Phrase("2nd"), 3: Phrase("3rd"), 4: Phrase("4th")}
_PLACES |= {5: Phrase("5th"), 6: Phrase("6th")}


def no_history(name: str, guild_id: int | None) -> str:
    if guild_id is None:
        return NO_OWN_RECORD()
    return _("{name} has finished no round in this server. `/kings new` opens a table.", name=name)


def history_panel(page: HistoryPage) -> Panel:
    return Panel(
        title="",
        body=_("**History · {name}**", name=inert(_names(page.people, page.scope)[page.player])),
        sections=tuple((match_title(page, m), _details(page, m)) for m in page.matches),
        footer=_("Page {page} of {pages}", page=page.number + 1, pages=page.pages),
    )


def match_title(page: HistoryPage, match: PastMatch) -> str:
    return inline(_("Table {table}", table=match.outcome.table_id), _verdict(page, match))


def opponents_line(page: HistoryPage, match: PastMatch) -> str:
    """For a select, which renders no markdown and shows 100 characters."""
    team = match.seat_of(page.player).team
    names = _names(page.people, page.scope)
    rivals = [_name(names, seat) for seat in match.outcome.seats if seat.team != team]
    return clip(_("Against {names}", names=join_and(rivals)), 100)


def scores_line(match: PastMatch, people: Mapping[int, Person]) -> str:
    outcome = match.outcome
    names = _names(people, outcome.scope)
    ranked = sorted(outcome.seats, key=lambda seat: (seat.place, seat.team))
    return inline(*(_score(names, seat, with_points=outcome.rounds > 0) for seat in ranked))


def step_panel(
    table: TableFacts, number: int, steps: Sequence[Round], at: int, pictured: int | None
) -> Panel:
    """The round after `at` moves. `pictured` is the seat whose hand is drawn; with no picture,
    everything is in words that read well aloud."""
    step, spell = steps[at], WORDS if pictured is None else SIGNS
    where = _("move {move} of {moves}", move=at, moves=len(steps) - 1) if at else _("the deal")
    hands = (_hand(table, step, seat, pictured) for seat in range(step.state.players))
    piles = piles_spoken if pictured is None else piles_in_words
    position = inline(_("Table {table}", table=table.id), _("round {n}", n=number), where)
    return Panel(
        title=_("Move by move"),
        body=rules_line(table.in_force, clocked=table.format.clocked),
        sections=((_("Hands"), lines(*hands)), (_("Board"), piles(public_view(step)))),
        caption=lines(
            position, _turn_so_far(table, number, steps, at, spell), _remark(table, number, step)
        ),
    )


def step_alt_text(step: Round, seat: int) -> str:
    piles, hand = board_in_words(step.state.piles), card_list(seat_view(step, seat).hand)
    if not hand:
        return _("The board. {piles}. The mover's hand: empty.", piles=piles)
    return _("The board. {piles}. The mover's hand: {cards}.", piles=piles, cards=hand)


def _names(people: Mapping[int, Person], scope: Scope) -> dict[int, str]:
    return shown_names(people.values(), scope.guild_id, list(map(_computer, Level)))


def _computer(level: Level) -> str:
    return _("Computer ({level})", level=LEVEL_NAMES[level]())


def _name(names: Mapping[int, str], seat: SeatOutcome) -> str:
    """Not yet escaped."""
    return _computer(Level(str(seat.level))) if seat.player is None else names[seat.player]


def _verdict(page: HistoryPage, match: PastMatch) -> str:
    if match.status != MatchStatus.SCORED:
        return _("Still playing") if match.status == MatchStatus.GOING_ON else _("Not scored")
    if match.voided_by:
        # Translators: an admin has annulled the match.
        return _("Void")
    seat = match.seat_of(page.player)
    if seat.won:
        # Translators: "Won", "Lost", "Forfeit" and "2nd" say how a match went for one player.
        return _("Won")
    if seat.forfeit:
        return _("Forfeit")
    if not seat.counted:
        return _("No result")
    two_sides = len({other.team for other in match.outcome.seats}) == 2
    return _("Lost") if two_sides or seat.place not in _PLACES else _PLACES[seat.place]()


def _details(page: HistoryPage, match: PastMatch) -> str:
    outcome, scored = match.outcome, match.status == MatchStatus.SCORED
    length = ngettext("{count} round finished", "{count} rounds finished", outcome.rounds)
    if scored:
        length = ngettext(
            "match to {target} in {count} round",
            "match to {target} in {count} rounds",
            outcome.rounds,
            target=outcome.target,
        )
    counts, rating = outcome.listed and match.seat_of(page.player).counted, None
    voided = None
    if match.voided_by:
        admin = inert(_names(page.people, page.scope)[match.voided_by])
        voided = _("voided by {admin}", admin=admin)
    elif change := match.changes.get(page.player):
        gain = f"{change.after - change.before:+}"
        rating = _("rating {rating} ({gain})", rating=change.after, gain=gain)
    return lines(
        scores_line(match, page.people),
        inline(
            None if match.status == MatchStatus.GOING_ON else relative_time(outcome.ended_at),
            length if outcome.target else None,
            voided or rating,
            _("on no leaderboard") if scored and not counts else None,
        ),
    )


def _score(names: Mapping[int, str], seat: SeatOutcome, *, with_points: bool) -> str:
    who = _name(names, seat) if seat.player is None else inert(_name(names, seat))
    if seat.forfeit:
        # Translators: the player walked away from the game.
        return _("{name} (left)", name=who)
    total = seat.penalty if seat.chips is None else chip_count(seat.chips)
    return f"{who}: **{total}**" if with_points else who


def _hand(table: TableFacts, step: Round, seat: int, pictured: int | None) -> str:
    who, result, held = badged_name(table, seat), step.state.result, seat_view(step, seat).hand
    cards = join_and(map(WORDS.card, held)) if pictured is None else card_list(held)
    return inline(
        _("{name} (pictured)", name=who) if seat == pictured else who,
        # Translators: the player has played their last card.
        cards or _("went out"),
        cost(table.rules, result.penalties[seat]) if result else None,
    )


def _turn_so_far(
    table: TableFacts, number: int, steps: Sequence[Round], at: int, spell: Spelling
) -> str:
    step = steps[at]
    mover = step.moves[-1].seat if step.moves else None
    events = public_view(step).events if mover is None else seat_view(step, mover).events
    turn = steps[max(at - 1, 0)].state.turn_number
    latest = [event for event in events if event.turn >= turn]
    told = story(replace(table, seat_events=()), public_view(step), latest, turn, None, spell)
    if mover is None or not table.was_away(mover, number, at - 1):
        return told
    return lines(_("A substitute is playing for {name}.", name=name(table, mover)), told)


def _remark(table: TableFacts, number: int, step: Round) -> str | None:
    state = step.state
    if state.result:
        winners = join_and(
            player_name(table, seat, substitute=table.was_away(seat, number, len(step.moves) - 1))
            for seat in state.result.winners
        )
        blocked = (
            words_for(table.rules).blocked() if state.result.ending == Ending.BLOCKED else None
        )
        return sentences(blocked, _("**The round goes to {names}.**", names=winners))
    if step.moves:
        return None
    if state.turn is None:
        return _("Everyone plays at once.")
    return _("**{name}** begins.", name=name(table, state.turn))
