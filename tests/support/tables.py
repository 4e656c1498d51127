"""Tables as plain values, for testing their rules with no bot around them."""

from contextlib import contextmanager

import pytest

from bot.engine.moves import parse_card, parse_move
from bot.refusals import Refused
from bot.results.people import Person
from bot.results.scope import Scope
from bot.tables import deadlines, lobby, play
from bot.tables.model import Moment, Stamp
from bot.tables.options import Options
from bot.tables.places import InChannel
from tests.support.decks import QUICK, Dealer

ANN, BOB, CAT, DAN, EVE, FAY, GUS = PEOPLE = [
    Person(key, 100 + key, name)
    for key, name in enumerate(["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus"], 1)
]
CHANNEL, SERVER = InChannel(2), Scope(1)


def at(now=0.0, deck=QUICK):
    return Moment(now, Dealer(deck))


def lobby_of(host, *guests, **choices):
    table = lobby.new_table(CHANNEL, SERVER, Options().amended(**choices), [host])
    table = lobby.as_lobby(table, at())
    for guest in guests:
        table = lobby.join(table, at(), guest)
    return table


def game(*players, deck=QUICK, place=CHANNEL, **choices):
    """Dealt at time 0, with the first seat to move."""
    options = Options().amended(**choices)
    table = lobby.new_table(place, SERVER, options, players or (ANN, BOB))
    return lobby.as_dealt(table, at(deck=deck))


def stamp(table, onto=None):
    return Stamp(table.round_number, table.revision, onto and parse_card(onto))


def moves(table, person, text, now=0.0, made_for=None):
    """Press these moves, in notation, each on a fresh control unless `made_for` is given."""
    for move in text.split():
        table = play.press(
            table, at(now), person.user_id, parse_move(move), made_for or stamp(table)
        )
    return table


def wait_until(table, now, deck=QUICK):
    """Let each alarm up to `now` go off at its own time. Computers do not move."""
    while table.alarms and (due := min(table.alarms.values())) <= now:
        table = deadlines.act_on_alarm(table, at(due, deck))
    return table


@contextmanager
def refused(why):
    with pytest.raises(Refused) as refusal:
        yield
    assert refusal.value.why == why
