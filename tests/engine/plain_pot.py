"""A second implementation of the pot, from the written rules. It shares no code with the engine."""

from itertools import groupby


def plain_result(moves, cards_left, *, pairs, speed):
    """The result of a finished round under chips, from its entries as text and its hand sizes."""
    seats = range(len(cards_left))
    half = len(seats) // 2
    teams = [(seat, seat + half) for seat in range(half)] if pairs else [(seat,) for seat in seats]

    paid = [1 for _ in seats]
    entries = [move.split(":") for move in moves if move != "deal"]
    for seat, run in groupby(entries, key=lambda entry: int(entry[0])):
        made = [move for _, move in run]
        if speed:
            paid[seat] += made.count("draw")
        elif not any(">" in move for move in made):
            paid[seat] += 1

    gone_out = [team for team in teams if any(cards_left[seat] == 0 for seat in team)]
    cards = {team: sum(cards_left[seat] for seat in team) for team in teams}
    winning = gone_out or [team for team in teams if cards[team] == min(cards.values())]
    for team in teams:
        if team not in gone_out:
            for seat in team:
                paid[seat] += cards_left[seat]

    winners = sorted(seat for team in winning for seat in team)
    return {
        "ending": "out" if gone_out else "blocked",
        "winners": winners,
        "penalties": paid,
        "won": [sum(paid) // len(winning) if seat in winners else 0 for seat in seats],
    }
