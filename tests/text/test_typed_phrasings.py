"""Generated phrasings of legal and illegal moves, in seeded random positions."""

import random

import pytest

from bot.engine.cards import JOKER_IDENTITIES, full_deck
from bot.engine.legality import IllegalMove, distinct_moves
from bot.engine.moves import PLACES, PileMove, Play
from bot.engine.views import seat_view
from bot.text.cards import card_name, move_name
from bot.text.language import catalogue_files, use_language
from bot.text.typed.reader import read_move
from bot.text.typed.refusals import NoMove, Unreadable
from bot.text.typed.words import simplified
from bot.ui.actions.suggesting import suggestions
from tests.support.random_play import ALL_RULES, positions

RANKS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
SUITS = {"S": "♠ spades", "H": "♥ hearts", "D": "♦ diamonds", "C": "♣ clubs"}
COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}


def views(seed):
    rng = random.Random(seed)
    played = list(positions(rng.choice(ALL_RULES), seed))[:-1]
    return [seat_view(each, each.state.turn or 0) for each in rng.sample(played, 3)]


def card_phrase(card, rng):
    letter, word = str(card)[-2], RANKS[card.rank - 1]
    short = rng.choice([letter, letter.replace("T", "10")])
    if card.is_joker:
        colour = "red" if card.red else "black"
        identity = rng.choice([f"{colour} {word}", f"{colour} {short}", f"{short}{card.suit}"])
        return rng.choice([f"joker as {identity}", f"joker ({identity})", f"jk={identity}"])
    sign, suit = SUITS[card.suit].split()
    mark, rank = rng.choice([card.suit, sign]), rng.choice([short, word])
    return rng.choice(
        [f"{short}{mark}", f"{mark}{short}", f"{rank} of {suit}", f"{suit} {rank}", card_name(card)]
    )


def place_phrase(place, rng):
    words = rng.choice(["", " ", "-"]).join(COMPASS[letter] for letter in str(place))
    kind = rng.choice(["pile", "corner" if place.is_corner else "side"])
    return rng.choice([str(place), words, f"the {words} {kind}"])


def phrase(move, piles, rng):
    if isinstance(move, Play):
        source = rng.choice(["", "play ", "play a ", "an ", "the "]) + card_phrase(move.card, rng)
    else:
        source = rng.choice(["", "move ", "from "]) + place_phrase(move.source, rng)
    link, target = rng.choice([" ", ">", " → ", " on ", " to "]), place_phrase(move.to, rng)
    if piles[move.to] and not piles[move.to][-1].is_joker and rng.random() < 0.3:
        link, target = " on ", f"{card_phrase(piles[move.to][-1], rng)} ({move.to})"
    if isinstance(move, PileMove) and link == " ":
        link = " " if len(source + target) < 4 else " onto "  # "north east" is a corner too.
    return rng.choice([str, str.lower, str.upper])(f"{source}{link}{target}")


def made(text, view):
    """The legal move that the text makes, if any."""
    try:
        move = read_move(text, view)
    except Unreadable:
        assert len(text) > 60, text
        return None
    except (NoMove, IllegalMove):
        return None
    return move if move in view.legal else None


@pytest.mark.parametrize("seed", range(8))
def test_every_legal_move_is_made_however_it_is_put(seed):
    rng = random.Random(seed)
    for view in views(seed):
        piles = view.public.piles
        for move in view.legal:
            texts = [str(move)]
            if move in distinct_moves(view.legal, piles):
                texts.append(move_name(move, piles))
            if isinstance(move, Play | PileMove):
                texts += [phrase(move, piles, rng) for _ in range(6)]
            for text in (text for text in texts if len(text) <= 60):
                assert made(text, view) == move, text
                assert [choice.value for choice in suggestions(text, [view])] == [str(move)]


@pytest.mark.parametrize("seed", range(8))
def test_no_illegal_move_becomes_another_move(seed):
    rng = random.Random(seed)
    for view in views(seed):
        piles = view.public.piles
        # A pile may be named by its base, so those cards are no mistake.
        others = [card for card in full_deck() if all(pile[:1] != (card,) for pile in piles)]
        held = [card for card in view.hand if not card.is_joker]
        cards = [*held, *rng.sample(others, 4), *rng.sample(JOKER_IDENTITIES, 2)]
        moves = [Play(card, to) for card in cards for to in PLACES]
        moves += [PileMove(source, to) for source in PLACES for to in PLACES]
        for move in (move for move in moves if move not in view.legal):
            text = phrase(move, piles, rng)
            assert made(text, view) is None, text
            if len(text) <= 60:
                assert suggestions(text, [view])[0].value == text


@pytest.mark.parametrize("code", ["en", *catalogue_files()])
def test_every_move_can_be_typed_as_the_list_names_it(code):
    with use_language(code):
        for view in (view for seed in range(8) for view in views(seed)):
            for choice in suggestions("", [view]):
                for text in (choice.name, simplified(choice.name)):
                    assert str(made(text, view)) == choice.value, text
