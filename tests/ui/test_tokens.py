"""Which token each message goes by: the bot's is rate limited, and an interaction's is not."""

import pytest

from tests.support.decks import QUICK, QUICK_WIN, STUCK
from tests.support.play import board, hand, load_dice, moves_on, open_lobby, play_on, start_game


async def start_on_lobby(world, host, guest, deck, **options):
    load_dice(world, deck=deck)
    await open_lobby(world, host, guest, **options)
    await host.click("Start", board(world))


async def spent_on(world, action):
    """The requests that an action costs the bot token."""
    before = len(world.gate.requests)
    await action
    return [(r.method, r.path) for r in world.gate.requests[before:] if r.uses_bot_token]


def edit_of(message):
    return "PATCH", f"/channels/{message.channel_id}/messages/{message.id}"


def send_of(message):
    return "POST", f"/channels/{message.channel_id}/messages"


async def test_starts_token_redraws_the_board_and_the_bots_sends_the_turns_dm(world, ann, bob):
    await start_on_lobby(world, ann, bob, deck=STUCK, draw="end")
    for mover, waiting in ((ann, bob), (bob, ann)):
        before = board(world)
        assert await spent_on(world, mover.click("Draw", wait=9)) == [send_of(hand(waiting))]
        assert board(world).id == before.id and board(world).text != before.text
        assert moves_on(hand(waiting))


async def test_joins_token_redraws_the_board_and_a_start_in_the_dm_becomes_the_hand(
    world, ann, bob
):
    load_dice(world, deck=STUCK)
    await ann.slash("kings new", draw="end")
    assert edit_of(board(world)) not in await spent_on(world, bob.click("Join"))
    start = ann.dms[-1]
    assert await spent_on(world, ann.click("Start", start, wait=20)) == [send_of(hand(bob))]
    assert hand(ann).id == start.id == ann.dms[-1].id and "My hand" in board(world).labels


@pytest.mark.parametrize("label", ["My hand", "How to play", "Replay"])
async def test_any_press_on_the_board_brings_a_token_and_is_answered_privately(
    world, ann, bob, label
):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    await ann.click("Draw")
    await world.restart()
    assert (await bob.click(label, board(world))).private
    before = board(world)
    assert edit_of(before) not in await spent_on(world, bob.click("Draw"))
    assert board(world).text != before.text and "Your cards" not in board(world).text


async def test_a_board_borrows_a_token_only_when_its_own_is_half_spent(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, pace="daily")
    for minutes, follow_ups in ((6, 0), (2, 1), (6, 0)):
        await world.advance(minutes * 60)
        before = len(world.gate.requests)
        await bob.click("How to play")
        made = (r for r in world.gate.requests[before:] if r.path.startswith("/webhooks"))
        assert sum(request.method == "POST" for request in made) == follow_ups


async def test_my_hand_follows_the_game_and_gives_way_to_the_next(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    await world.restart()
    first = (await bob.click("My hand")).message
    await ann.click("Draw")
    assert [m.id for m in bob.ephemerals if "Draw" in m.labels] == [first.id]
    second = (await bob.click("My hand", board(world))).message
    assert [m.id for m in bob.ephemerals if "Your cards" in m.text] == [second.id]


async def test_a_rematchs_lobby_calls_the_others_itself_and_once(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    await play_on(world, [ann, bob])
    spent = await spent_on(world, ann.click("Rematch"))
    lobby = board(world)
    assert spent.count(send_of(lobby)) == 1 and lobby == world.messages()[-1]
    assert lobby.pinged == {bob.id} and not lobby.silent
    await ann.slash("kings board")
    assert bob.mention in board(world).content and board(world).silent and not board(world).pinged
    assert edit_of(board(world)) not in await spent_on(world, bob.click("Join"))
    assert not board(world).content


async def test_the_bot_token_takes_the_board_over_before_starts_expires(world, ann, bob):
    await start_on_lobby(world, ann, bob, deck=STUCK, draw="end", pace="daily")
    await world.advance(13 * 60)
    assert edit_of(board(world)) not in await spent_on(world, ann.click("Draw"))
    await world.advance(90)
    before = board(world)
    assert edit_of(before) in await spent_on(world, bob.click("Draw"))
    assert board(world).id == before.id and board(world).text != before.text


async def test_the_bot_token_takes_the_board_over_when_starts_dies(world, ann, bob):
    await start_on_lobby(world, ann, bob, deck=STUCK, draw="end")
    [*_, token] = (t for t, seen in world.gate.by_token.items() if board(world).id in seen)
    dead = world.fail("PATCH", f"/webhooks/*/{token}/*", status=401, code=50027, times=None)
    for mover in (ann, bob):
        before = board(world)
        assert edit_of(before) in await spent_on(world, mover.click("Draw"))
        assert board(world).id == before.id and board(world).text != before.text
    assert dead.hits == 1


async def between_rounds(world, ann, bob, **options):
    """Gives the board and the summary below it."""
    await start_on_lobby(world, ann, bob, deck=QUICK, target=100, **options)
    await play_on(world, [ann, bob], until=lambda table: table.sheet)
    load_dice(world, deck=STUCK)
    return world.messages()


async def test_ready_on_the_summary_brings_a_token_for_the_next_board(world, ann, bob):
    old_board, summary = await between_rounds(world, ann, bob, draw="end")
    await world.advance(30)
    await ann.click("Ready", summary)
    spent = await spent_on(world, bob.click("Ready", summary))
    above, below = world.messages()
    assert (above.id, below.id) == (old_board.id, summary.id)
    assert "Review" in above.labels and "Ready" not in above.labels
    assert "My hand" in below.labels and "round 2" in below.text
    assert not {send_of(below), edit_of(above), edit_of(below)} & set(spent)
    mover = ann if moves_on(hand(ann)) else bob
    assert edit_of(below) not in await spent_on(world, mover.click("Draw"))
    assert world.messages()[-1].text != below.text


async def test_the_messages_keep_their_new_places_after_a_restart(world, ann, bob):
    old_board, summary = await between_rounds(world, ann, bob, draw="end")
    for player in (ann, bob):
        await player.click("Ready", summary)
    await world.restart()
    before = world.messages()
    await (ann if moves_on(hand(ann)) else bob).click("Draw")
    above, below = world.messages()
    assert (above.id, above.text) == (old_board.id, before[0].text)
    assert below.id == summary.id and below.text != before[1].text


@pytest.mark.parametrize(("on_summary", "wait"), [(False, 0), (True, 600)])
async def test_a_new_board_is_posted_if_the_summary_has_no_token_or_is_old(
    world, ann, bob, on_summary, wait
):
    _, summary = await between_rounds(world, ann, bob, pace="daily")
    await world.advance(wait)
    for player in (ann, bob):
        await player.click("Ready", summary if on_summary else player.dms[-1])
    above, below = world.messages()
    assert above.id == summary.id and "My hand" in below.labels


async def test_typed_moves_redraw_the_dm_once_the_typist_stops(world, ann, bob):
    await start_on_lobby(world, ann, bob, deck=QUICK)
    before = hand(ann)
    for move in QUICK_WIN[:3]:
        assert await spent_on(world, ann.slash("kings play", move=move, wait=8)) == []
    assert await spent_on(world, world.advance(8)) == [edit_of(before)]
    assert moves_on(hand(ann)) != moves_on(before)
