"""The arithmetic of ratings: what one match does to each player's skill."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from openskill.models import PlackettLuce

from bot.engine.rules import MAX_PLAYERS
from bot.results.outcomes import RatingChange, SeatOutcome

# Twice openskill's usual beta, as the cards decide much and so one match says little.
_MODEL = PlackettLuce(beta=25 / 3)
_FIRST_RATING, _POINTS_PER_MU = 1000, 20
_BEHIND_EVERYONE = MAX_PLAYERS + 1


@dataclass(frozen=True, slots=True)
class Skill:
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def shown(self) -> int:
        """The mean alone: less a multiple of sigma, it could rise after a loss."""
        return round(_FIRST_RATING + _POINTS_PER_MU * (self.mu - _MODEL.mu))


def rate(seats: Sequence[SeatOutcome], before: Mapping[int, Skill]) -> dict[int, Skill]:
    """The new skill of each person whose game counts. Whoever is not in `before` is new.

    Nobody gains from a forfeit that does not count for the leaver, who was never there.
    """
    seats = [seat for seat in seats if seat.counted or not seat.forfeit]
    return {
        seat.player: _skill_after(seat, seats, before)
        for seat in seats
        if seat.player is not None and seat.counted and len(seats) > 1
    }


def rating_changes(
    before: Mapping[int, Skill], after: Mapping[int, Skill]
) -> tuple[RatingChange, ...]:
    return tuple(
        RatingChange(key, before.get(key, Skill()).shown, skill.shown)
        for key, skill in after.items()
    )


def _skill_after(
    own: SeatOutcome, seats: Sequence[SeatOutcome], before: Mapping[int, Skill]
) -> Skill:
    """Rate one seat, with its team in that seat's place.

    So a leaver loses with their team and the partner who stayed may win with it. Making them two
    teams of one would instead pit each against the sum of two opponents.
    """

    def skill(seat: SeatOutcome) -> Skill:
        return before.get(seat.player, Skill()) if seat.player else Skill()

    ours = [own, *(seat for seat in seats if seat.team == own.team and seat is not own)]
    others = [
        [seat for seat in seats if seat.team == team]
        for team in sorted({seat.team for seat in seats} - {own.team})
    ]
    new = _MODEL.rate(
        [[_MODEL.rating(skill(s).mu, skill(s).sigma) for s in team] for team in (ours, *others)],
        ranks=[_rank(own), *(min(map(_rank, team)) for team in others)],
    )[0][0]
    old = skill(own)
    # Sharing last place with a stronger leaver would otherwise be a gain.
    return Skill(min(new.mu, old.mu) if own.forfeit else new.mu, new.sigma, old.games + 1)


def _rank(seat: SeatOutcome) -> float:
    return _BEHIND_EVERYONE if seat.forfeit else seat.place
