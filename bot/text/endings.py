"""How a round or a table ended, with the scores."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.engine.scoring import Ending, leaders, team_scores
from bot.results.outcomes import NOTABLE_TURN
from bot.tables import verdict
from bot.tables.model import Closure, Phase, RoundScore, SeatEventKind, TableFacts
from bot.tables.modes import mode_of
from bot.tables.verdict import Uncounted
from bot.text.cards import SIGNS, Spelling, cost, spelled_list
from bot.text.formats import format_words
from bot.text.house_rules import table_footer
from bot.text.language import Phrase, _, join_and, ngettext
from bot.text.milestones import milestone_line
from bot.text.modes import words_for
from bot.text.panel import Panel, inline, lines, relative_time, sentences
from bot.text.seats import (
    badged_name,
    name,
    names,
    names_with_teams,
    person_name,
    player_name,
    team_totals,
)

_SHEET_ROUNDS, _PICTURED_ROUNDS = 12, 6
_UNFINISHED = {
    Closure.IDLE: Phrase("Nobody pressed anything for a minute, so the table is closed, unscored."),
    Closure.EXPIRED: Phrase("Nobody started this game in time, so the lobby is closed."),
    Closure.UNTOUCHED: Phrase("Nobody touched this game for 30 days, so it is closed."),
    Closure.EMPTIED: Phrase("Everyone has left the lobby, so it is closed."),
    Closure.BY_ADMIN: Phrase("A server admin ended this table. It is not scored."),
    Closure.CHANNEL_GONE: Phrase(
        "The table's channel is gone, or I am, so the table is closed, unscored."
    ),
}
_UNCOUNTED = {
    Uncounted.NO_SHOW: Phrase("It does not count for those who came too late: {names}."),
    Uncounted.CLAIMED_AMONG_COMPUTERS: Phrase("A win by forfeit does not count against computers."),
    Uncounted.WON_WITH_HINT: Phrase("It was won with a hint, so it does not count for {names}."),
    Uncounted.REPEATED_FORFEIT: Phrase(
        "It does not count for {names}: only two wins a day over the same leaver do."
    ),
}


def headline(table: TableFacts) -> str:
    """One sentence for a closed table, or for the round that has just ended."""
    if table.closure is None:
        return _round_headline(table, table.sheet[-1])
    if table.ended_by is not None:
        admin = person_name(table, table.ended_by)
        return _("{name}, a server admin, ended this table. It is not scored.", name=admin)
    last = table.seat_events[-1] if table.seat_events else None
    if table.closure == Closure.ABANDONED and last and last.what == SeatEventKind.BARRED:
        return _(
            "{name} cannot play in this server just now, and nobody else was playing, so the "
            "table is closed.",
            name=name(table, last.seat),
        )
    if table.closure == Closure.ABANDONED and last and last.what != SeatEventKind.LEFT:
        return _(
            "Time ran out for {name}, and nobody else was playing, so the table is closed.",
            name=name(table, last.seat),
        )
    if table.closure == Closure.ABANDONED:
        return format_words(table).abandoned()
    if table.closure in _UNFINISHED:
        return _UNFINISHED[table.closure]()
    winners = verdict.winners(table)
    if not winners:
        return _("The game ends with no winner: the forfeit came before everyone's second turn.")
    count, who = len(winners), names(table, winners)
    match bool(table.options.target), table.closure == Closure.CLAIMED:
        case True, True:
            return ngettext(
                "🏆 {who} wins the match by forfeit!",
                "🏆 {who} win the match by forfeit!",
                count,
                who=who,
            )
        case True, False:
            return ngettext("🏆 {who} wins the match!", "🏆 {who} win the match!", count, who=who)
        case False, True:
            return ngettext("🏆 {who} wins by forfeit!", "🏆 {who} win by forfeit!", count, who=who)
    return ngettext("🏆 {who} wins!", "🏆 {who} win!", count, who=who)


def closed_lobby_panel(table: TableFacts) -> Panel:
    return Panel(_("Kings in the Corner"), lines(headline(table), _("`/kings new` opens another.")))


def ending_panel(
    table: TableFacts,
    next_deal: float | None,
    last_turn: str = "",
    spell: Spelling = SIGNS,
    viewer: int | None = None,
) -> Panel:
    """The closing summary, or the last finished round of a match that goes on."""
    round_ended_it = table.closure in (None, Closure.PLAYED_OUT)
    leavers = [n for n, s in enumerate(table.seats) if s.away and not verdict.is_no_show(table, s)]
    round_over = _("Round {number} is over", number=len(table.sheet))
    return Panel(
        title=_("Game over") if table.closure else round_over,
        body=lines(
            f"**{headline(table)}**",
            _last_round(table),
            _pot_won(table, table.sheet[-1]) if round_ended_it else None,
            _("A loss by forfeit for {names}.", names=names(table, leavers))
            if leavers and verdict.is_scored(table)
            else None,
            *_what_counts(table),
            _pause(table, next_deal),
            *(format_words(table).after_ending(table) if table.closure else ()),
        ),
        sections=(
            (_("Last turn"), last_turn if round_ended_it else ""),
            (_("Cards left"), _cards_left(table, table.sheet[-1], spell) if round_ended_it else ""),
            (_("Score sheet, to {target}", target=table.options.target), _score_sheet(table)),
            (_("Ratings"), _ratings(table)),
        ),
        footer=table_footer(table),
        caption=notable(table, viewer) or "",
    )


def beside_picture(table: TableFacts, whole: Panel) -> Panel:
    """What is left to say of an `ending_panel`, when a picture has the hands and the scores."""
    return replace(whole, sections=((_("Ratings"), _ratings(table)),), footer="")


def notable(table: TableFacts, viewer: int | None = None) -> str | None:
    """The one thing most worth telling of a game that was played to its end."""
    winners = verdict.winners(table)
    if table.closure != Closure.PLAYED_OUT or not winners:
        return None
    if milestone := milestone_line(table, viewer):
        return milestone
    best = max(range(len(table.seats)), key=lambda n: (table.seats[n].best_turn, n in winners))
    if (cards := table.seats[best].best_turn) >= NOTABLE_TURN:
        return ngettext(
            "✨ {name} played {count} card in one turn.",
            "✨ {name} played {count} cards in one turn.",
            cards,
            name=name(table, best),
        )
    score = table.sheet[-1]
    before = [total - last for total, last in zip(table.totals, table.points(score), strict=True)]
    if set(leaders(table.rules, table.totals)).isdisjoint(leaders(table.rules, before)):
        return _("✨ The lead changed in the last round.")
    if close := [
        n for n, hand in enumerate(score.hands_left) if len(hand) == 1 and n not in winners
    ]:
        return ngettext(
            "✨ {names} was one card from going out.",
            "✨ {names} were one card from going out.",
            len(close),
            names=names(table, close),
        )
    turns = table.seats[winners[0]].turns if mode_of(table.rules).has_turns else 0
    if table.options.target or not turns or score.hands_left[winners[0]]:
        return None
    return ngettext(
        "✨ {name} went out in {count} turn.",
        "✨ {name} went out in {count} turns.",
        turns,
        name=name(table, winners[0]),
    )


def ending_alt_text(table: TableFacts) -> str:
    """The hands, then the score sheet. The text beside it says who won."""
    players, rows = names_with_teams(table), []
    if table.closure in (None, Closure.PLAYED_OUT):
        rows += [_("Cards left"), *_hands(table, table.sheet[-1], players, SIGNS)]
    if table.options.target and table.sheet:
        rows.append(_("Score sheet, to {target}", target=table.options.target))
        for seat, total in enumerate(table.totals):
            rows.append(inline(players[seat], f"{_working(table, seat, _PICTURED_ROUNDS)}{total}"))
    if rows:
        return lines(*rows, team_totals(table, table.totals, bold=False))
    winners = [players[seat] for seat in verdict.winners(table)]
    return inline(ngettext("Winner", "Winners", len(winners)), *winners)


def _what_counts(table: TableFacts) -> Iterator[str]:
    if not (verdict.is_scored(table) and verdict.is_listed(table)):
        return
    for reason, sentence in _UNCOUNTED.items():
        if seats := [s for s in table.present if verdict.why_uncounted(table, s) == reason]:
            yield sentence(names=names(table, seats))
    if table.guild_id and not (table.has_computers or verdict.is_rated(table)):
        yield _("Ratings have not moved, as the game ended before everyone had a turn.")


def _round_headline(table: TableFacts, score: RoundScore) -> str:
    winners = score.result.winners
    if score.result.ending == Ending.OUT:
        out = [seat for seat, hand in enumerate(score.hands_left) if not hand]
        who = _players(table, score, out)
        return ngettext("{name} went out.", "{name} went out.", len(out), name=who)
    if table.rules.scoring.highest_wins:
        return words_for(table.rules).blocked()
    won = ngettext(
        "{names} wins the round on points.",
        "{names} win the round on points.",
        len(winners),
        names=_players(table, score, winners),
    )
    return sentences(words_for(table.rules).blocked(), won)


def _players(table: TableFacts, score: RoundScore, seats: Iterable[int]) -> str:
    return join_and(player_name(table, s, substitute=s in score.substituted) for s in seats)


def _pot_won(table: TableFacts, score: RoundScore) -> str | None:
    result = score.result
    if result.won is None:
        return None
    unclaimed = [seat for seat in result.winners if table.points(score)[seat] < result.won[seat]]
    return sentences(
        ngettext(
            "🪙 The pot of {count} chip goes to {names}.",
            "🪙 The pot of {count} chips goes to {names}.",
            sum(result.penalties),
            names=_players(table, score, result.winners),
        ),
        _("What a substitute wins is added to nobody's total.") if unclaimed else None,
    )


def _last_round(table: TableFacts) -> str | None:
    if table.closure != Closure.PLAYED_OUT:
        return None
    score = table.sheet[-1]
    obvious = not table.options.target and score.result.ending == Ending.OUT
    plain_win = len(score.result.winners) == 1 and verdict.winners(table) == score.result.winners
    return None if obvious and plain_win else _round_headline(table, score)


def _pause(table: TableFacts, next_deal: float | None) -> str | None:
    if table.phase != Phase.BETWEEN_ROUNDS or next_deal is None:
        return None
    tied = max(team_scores(table.rules, table.totals)) >= table.options.target
    awaited = [seat for seat in table.present if not table.seats[seat].ready]
    return lines(
        _("The best totals are tied, so there is another round.") if tied else None,
        _("The next deal is {when}, or when all are **Ready**.", when=relative_time(next_deal)),
        _("Waiting for {names}.", names=names(table, awaited)),
    )


def _cards_left(table: TableFacts, score: RoundScore, spell: Spelling) -> str:
    players = [badged_name(table, seat) for seat in range(len(table.seats))]
    return lines(*_hands(table, score, players, spell), team_totals(table, table.points(score)))


def _hands(table: TableFacts, score: RoundScore, players: list[str], spell: Spelling) -> list[str]:
    return [
        inline(
            players[seat],
            _("played by a computer") if seat in score.substituted else None,
            cost(table.rules, penalty),
            spelled_list(hand, spell) or _("went out"),
        )
        for seat, (hand, penalty) in enumerate(
            zip(score.hands_left, score.result.penalties, strict=True)
        )
    ]


def _score_sheet(table: TableFacts) -> str:
    if not (table.options.target and table.sheet):
        return ""
    rows = [
        inline(badged_name(table, seat), f"{_working(table, seat, _SHEET_ROUNDS)}**{total}**")
        for seat, total in enumerate(table.totals)
    ]
    return lines(*rows, team_totals(table, table.totals))


def _working(table: TableFacts, seat: int, most: int) -> str:
    """The sum that leads to a seat's total, as far back as `most` rounds."""
    points = [str(table.points(score)[seat]) for score in table.sheet]
    shown = ["…", *points[-most:]] if len(points) > most else points
    return f"{' + '.join(shown)} = " if len(points) > 1 else ""


def _ratings(table: TableFacts) -> str:
    seats = {seat.player: number for number, seat in enumerate(table.seats)}
    return "\n".join(
        f"**{name(table, seats[change.player])}** · {change.before} → {change.after}"
        f" ({change.after - change.before:+})"
        for change in table.rating_changes
    )
