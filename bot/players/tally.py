"""A set of cards as one integer, and the rules of play as arithmetic on it.

Colours alternate down a pile, so the deck falls into two *lanes*, from the black Kings and from
the red Kings, and a pile stays in one of them. A tally has a bit for each rank of each lane, King
lowest, so that a card fits on the bit below it. A second card of the same rank and colour goes
one *layer* up, and jokers can make a third and a fourth.

Once every pile that can move has moved, the tally of the table says all that matters about it:
each run of bits is a pile, and a run that does not start with a King takes up a side. So `table`
below is the tally of every card on the table, and `reach` is that tally with one hand added.
"""

from collections.abc import Iterable, Iterator

from bot.engine.cards import ACE, KING, Card, joker_as

SIDES = 4
CORNERS = 4
LANE = 14  # Thirteen ranks and a gap, so that no run or carry crosses into the next lane.
LAYER = 2 * LANE
_LANES = sum(1 << LANE * lane for lane in range(8))
KINGS = _LANES
ACES = _LANES << KING - ACE
CARDS = _LANES * ((1 << KING) - 1)
BELOW_KINGS = CARDS ^ KINGS
FIRST_LAYER = CARDS & ((1 << LAYER) - 1)


def bit(card: Card) -> int:
    """The card's bit in the first layer. A joker needs its identity."""
    return 1 << (card.rank + card.red) % 2 * LANE + KING - card.rank


def rank_of(single: int) -> int:
    return KING - (single.bit_length() - 1) % LANE


def as_joker(single: int) -> Card:
    """The joker that stands for this bit."""
    rank, lane = rank_of(single), (single.bit_length() - 1) % LAYER // LANE
    return joker_as(rank, red=(rank + lane) % 2 == 1)


def kind(single: int) -> int:
    """The same card in the first layer."""
    return 1 << (single.bit_length() - 1) % LAYER


def add(tally: int, cards: int) -> int:
    """Add cards, each of which climbs to the first layer that has room for it."""
    while cards:
        tally, cards = tally | cards, (tally & cards) << LAYER
    return tally


def tally_of(cards: Iterable[Card], onto: int = 0) -> int:
    """Jokers without an identity are left out."""
    for card in cards:
        if card.rank:
            onto = add(onto, bit(card))
    return onto


def singles(tally: int) -> Iterator[int]:
    while tally:
        lowest = tally & -tally
        yield lowest
        tally ^= lowest


def sides_taken(table: int) -> int:
    return (table & ~(table << 1) & BELOW_KINGS).bit_count()


def wanted(table: int) -> int:
    """The cards that fit on a pile or in a corner."""
    return (table << 1 | KINGS) & ~table & CARDS


def cascade(table: int, reach: int) -> int:
    """The table after the hand has played all it can without starting a side."""
    hand = reach ^ table
    # Adding the first bit of a run carries through it, which clears the whole run.
    return table | hand & ~(hand + (hand & (table << 1 | KINGS)))


def goes_out(table: int, reach: int) -> bool:
    """Whether a hand without jokers can all be played this turn.

    The piles must fit on four sides at the end, and one side must come free on the way, unless
    every card fits on a pile. One is enough: the runs that take in a side pile go first, and each
    gives its side back.
    """
    if sides_taken(reach) > SIDES or (reach & KINGS).bit_count() > CORNERS:
        return False
    table = cascade(table, reach)
    return table == reach or sides_taken(table) < SIDES


def out_with_jokers(table: int, reach: int, jokers: int) -> int | None:
    """The table after the hand has gone out, jokers and all, or None if it cannot."""
    if not jokers:
        return reach if goes_out(table, reach) else None
    if sides_taken(reach) - jokers > SIDES:  # A joker joins two piles at best.
        return None
    for identity in singles(FIRST_LAYER):
        if out := out_with_jokers(table, add(reach, identity), jokers - 1):
            return out
    return None
