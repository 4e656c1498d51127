"""Positions for computer players: written as text, or reached by aimless play."""

import random
from dataclasses import replace

from bot.engine.cards import full_deck
from bot.engine.legality import plays
from bot.engine.moves import Entry, parse_card, parse_move
from bot.engine.rounds import new_round
from bot.engine.rules import Rules
from tests.support.random_play import positions


def cards(text):
    return tuple(map(parse_card, text.split()))


def plan(text):
    return tuple(map(parse_move, text.split()))


def position(hands, piles, **rules):
    """Seat 0 to move. Hands and piles are split by `|`; the cards not named are the stock."""
    rules = Rules(**rules)
    hands = tuple(map(cards, hands.split("|")))
    piles = tuple(map(cards, (piles.split("|") + [""] * 8)[:8]))
    stock = list(full_deck(jokers=rules.jokers))
    for card in (card for group in hands + piles for card in group):
        stock.remove(card.held)
    round_ = new_round(rules, len(hands), random.Random(0))
    state = replace(round_.state, hands=hands, piles=piles, stock=tuple(stock))
    return replace(round_, state=state, events=())


def after(round_, seat, moves):
    for move in moves:
        round_ = round_.after(Entry(seat, move))
    return round_


def would_free(piles, card, place):
    """Whether the card can go on a pile or in a corner, and the pile at `place` then onto it."""
    return bool(piles[place]) and any(
        piles[place][0].fits_on(play.card) and (piles[play.to] or play.to.is_corner)
        for play in plays([card], piles)
    )


def unfinished(rules, seed, eagerness=None, players=None):
    return list(positions(rules, seed, eagerness, players))[:-1]


def somewhere(rules, rng):
    """A random position under these rules, and a seat that may move in it."""
    round_ = rng.choice(unfinished(rules, rng.random(), rng.choice([0, 0.5, 0.9])))
    turn = round_.state.turn
    return round_, rng.randrange(round_.state.players) if turn is None else turn
