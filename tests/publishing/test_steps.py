"""From a table to its desired messages, their next requests and when those are due."""

from copy import deepcopy
from dataclasses import replace
from types import SimpleNamespace

import pytest
from discord.app_commands import AppCommandContext

from bot.players.levels import Level
from bot.tables.deliveries import Delivery
from bot.tables.places import InDms
from bot.ui.publishing.desired import Surroundings, desired_for
from bot.ui.publishing.display import Display, Shown
from bot.ui.publishing.message import MessageKind
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.publishing.requests import Address, Edit, OpenDm, Send, Tidy, next_request
from bot.ui.publishing.timing import due
from bot.ui.tokens import Token
from bot.ui.trouble import Trouble
from tests.support.decks import QUICK_MOVES
from tests.support.tables import ANN, BOB, CAT, game, lobby_of, moves

NOW = 1_420_070_500.0  # Just after Discord's epoch, so that small ids are of new messages.
AROUND, TO = Surroundings(NOW), Address(5, 6, scope=(1,))
BOARD, ALERT, SUMMARY, DM = (MessageKind(k) for k in ("board", "alert", "summary", "dm"))


def wanted(display):
    return {(m.kind, m.player) for m in display if desired_for(display, m, AROUND)}


def request_for(display, message, to=TO):
    return next_request(message, desired_for(display, message, AROUND), to, NOW)


def posted(table):
    display = Display(table)
    for number, message in enumerate(display, 1):
        if desired := desired_for(display, message, AROUND):
            message.mark_sent(number, desired, desired.page())
            message.on_success(NOW)
    return display


def wait(display, message, now=NOW, busy=False):
    when = due(display, message, desired_for(display, message, AROUND), now, busy=busy)
    return when and when - now


def fail(display, message, trouble):
    display.on_failure(message, request_for(display, message), trouble, NOW)


def test_the_place_and_the_phase_decide_which_messages_exist():
    hands = {(DM, ANN.key), (DM, BOB.key)}
    assert wanted(Display(lobby_of(ANN, BOB))) == wanted(Display(game())) == {(BOARD, 0), *hands}
    assert wanted(Display(moves(game(), ANN, QUICK_MOVES))) == {(BOARD, 0), (SUMMARY, 0), *hands}
    assert wanted(Display(game(ANN, Level.EASY, place=InDms()))) == {(DM, ANN.key)}


def test_someone_without_dms_is_called_in_the_channel_on_their_turn_only():
    table = game(replace(ANN, hands_by_dm=False), BOB, draw="end")
    assert wanted(Display(table)) == {(BOARD, 0), (ALERT, 0), (DM, BOB.key)}
    assert (ALERT, 0) not in wanted(Display(moves(table, ANN, "draw")))


def test_planning_changes_nothing_and_a_retry_has_the_same_nonce():
    display = Display(game())
    before = deepcopy(display.shown)
    first, again = ([request_for(display, m) for m in display] for _ in range(2))
    nonces = [[request.nonce for request in each if request] for each in (first, again)]
    assert nonces[0] == nonces[1] and len(set(nonces[0])) == 3
    assert display.shown == before == Shown.from_json(before.to_json())


def test_a_dm_is_opened_then_sent_and_then_needs_nothing():
    display = Display(game())
    hand = display.get(DM, ANN.key)
    assert request_for(display, hand, replace(TO, channel_id=None)) == OpenDm(6)
    assert isinstance(request_for(display, hand), Send)
    display = posted(game())
    assert not any(request_for(display, message) for message in display)


def test_within_a_turn_messages_are_edited_after_a_pause():
    display = posted(game())
    display.on_change(moves(display.table, ANN, "8S>N"), NOW)
    board, own, rivals = display.get(BOARD), display.get(DM, ANN.key), display.get(DM, BOB.key)
    assert [wait(display, message) for message in (board, own, rivals)] == [1.75, 1.75, None]
    edits = [request_for(display, message) for message in (board, own)]
    assert [(type(e), e.priority) for e in edits] == [(Edit, Priority.BOARD), (Edit, Priority.HAND)]


def test_a_new_turn_sends_the_next_player_a_new_hand_at_once():
    display = posted(game(draw="end"))
    display.on_change(moves(display.table, ANN, "draw"), NOW)
    hand = display.get(DM, BOB.key)
    assert wait(display, hand) == wait(display, display.get(BOARD)) == 0
    assert request_for(display, hand).priority == Priority.CALL_TO_PLAY


def test_a_board_with_a_token_waits_less_for_a_player_who_never_pauses():
    display = posted(game())
    display.on_change(moves(display.table, ANN, "8S>N"), NOW)
    board = display.get(BOARD)
    assert wait(display, board, NOW + 3) == 1
    board.take_token(Token(SimpleNamespace()), NOW)
    assert (wait(display, board, NOW), wait(display, board, NOW + 3)) == (1.75, 0)


def test_a_busy_bot_leaves_out_only_the_hands_of_those_who_are_waiting():
    display = posted(game(ANN, BOB, CAT, deck="", draw="end"))
    hands = [display.get(DM, person.key) for person in (ANN, BOB, CAT)]
    for hand in hands:
        hand.take_token(Token(SimpleNamespace()), NOW)
    display.on_change(moves(display.table, ANN, "draw"), NOW)
    assert [wait(display, hand) for hand in hands] == [0, 0, 0]
    assert [wait(display, hand, busy=True) for hand in hands] == [0, 0, None]
    assert wait(display, display.get(BOARD), busy=True) == 0


def test_a_busy_bot_leaves_out_a_popup_whose_owner_went_back_to_the_dm():
    display = posted(game())
    in_server = Token(SimpleNamespace(context=AppCommandContext(guild=True)))
    popup = display.on_press(ANN.key, in_server, None, "", NOW)
    edit = request_for(display, popup)
    popup.mark_editing()
    popup.mark_edited(edit.token, edit.desired, edit.page)
    display.on_change(moves(display.table, ANN, "8S>N"), NOW)
    assert wait(display, popup, busy=True) == 0
    display.get(DM, ANN.key).take_token(Token(SimpleNamespace()), NOW + 1)
    assert (wait(display, popup), wait(display, popup, busy=True)) == (0, None)


def test_a_lobby_goes_before_the_dms_that_only_confirm_a_seat():
    display = posted(lobby_of(ANN))
    display.on_change(lobby_of(ANN, BOB), NOW)
    lobby, dm = (request_for(display, m) for m in (display.get(BOARD), display.get(DM, BOB.key)))
    assert lobby.priority < dm.priority < Priority.TIDYING


def test_a_board_that_comes_down_is_sent_before_the_old_one_is_deleted():
    display = posted(game())
    board = display.get(BOARD)
    old = board.posted.message_id
    board.send_again()
    request = request_for(display, board)
    assert isinstance(request, Send)
    board.mark_sent(99, request.desired, request.desired.page())
    assert request_for(display, board) == Tidy(Priority.TIDYING, TO.channel_id, old)


def test_passing_failures_back_off_and_hinder_the_table_until_the_player_is_called():
    display = Display(game())
    hand, waits = display.get(DM, ANN.key), []
    for _ in range(5):
        fail(display, hand, Trouble.PASSING)
        waits.append(wait(display, hand))
    assert waits == [2, 4, 8, 15, 15] and display.delivery(NOW) == Delivery.FAILING
    alert = request_for(display, display.get(ALERT))
    display.get(ALERT).mark_sent(9, alert.desired, alert.desired.page())
    assert display.delivery(NOW) == Delivery.WORKING


@pytest.mark.parametrize("trouble", [each for each in Trouble if each != Trouble.PASSING])
def test_no_lasting_failure_is_tried_for_ever(trouble):
    display = Display(game())
    hand = display.get(DM, ANN.key)
    for _ in range(4):
        if request_for(display, hand):
            fail(display, hand, trouble)
    assert wanted(display) == {(BOARD, 0), (ALERT, 0), (DM, BOB.key)}
