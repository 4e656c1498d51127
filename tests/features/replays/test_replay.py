"""**Replay**: what it shows, to whom, and that it tells nothing of a hidden card."""

from io import BytesIO

from PIL import Image, ImageSequence

from bot.features.replays.frames import replay_gif
from bot.features.replays.rules import latest_steps
from bot.pictures.seats import SeatLabel
from bot.pictures.table import board_image
from tests.support.decks import CARELESS, CARELESS_MOVES, QUICK, QUICK_WIN, STUCK, dealt
from tests.support.play import board, hand, start_game

SEATS = [SeatLabel("Ann"), SeatLabel("Bob")]


def after(moves):
    return dealt(CARELESS, " ".join(CARELESS_MOVES.split()[:moves]))


def test_it_shows_what_the_viewer_has_missed():
    def movers(round_, seat):
        return "".join(str(step.after.moves[-1].seat) for step in latest_steps(round_, seat))

    assert movers(after(0), 0) == ""
    assert movers(after(4), 0) == movers(after(4), 1) == "0000"
    assert movers(after(6), 0) == "11"
    assert movers(after(6), 1) == movers(after(6), None) == "000011"


def test_cards_travel_and_the_last_frame_is_the_board():
    steps = latest_steps(after(4), 1)
    gif = Image.open(BytesIO(replay_gif(steps, SEATS)))
    above_the_bar = (0, 0, gif.width, gif.height - 4)
    frames = [f.convert("RGB").crop(above_the_bar).tobytes() for f in ImageSequence.Iterator(gif)]
    assert len(set(frames)) > 6 * len(steps)
    for frame, view in ((frames[0], steps[0].before), (frames[-1], steps[-1].after)):
        assert frame == board_image(view, SEATS).convert("RGB").crop(above_the_bar).tobytes()


async def test_two_deals_that_differ_only_in_hidden_cards_give_the_same_bytes(world, ann, bob, cat):
    seen = []
    for deck in (
        "8S 7H 6S 5H 4S 3H 2S | KD QC 9C 9S TD JD JH | 9H AS 6D 5C | QH",
        "8S 2D 2C 3D 3C TC TS | KS KH 7C 7D 4D 4C JS | 9H AS 6D 5C | JC",
    ):
        await start_game(world, ann, bob, deck=deck)
        assert "nothing to replay" in (await cat.click("Replay", board(world))).text
        await ann.slash("kings play", move="8s n")
        await ann.slash("kings draw")
        for person, on in ((cat, board(world)), (bob, hand(bob))):
            reply = (await person.click("Replay", on)).message
            assert reply.private and list(reply.files) == ["replay.gif"]
            seen.append((reply.text, reply.files["replay.gif"]))
        for person in (ann, bob):
            await person.slash("kings leave")
    assert seen[:2] == seen[2:]


async def test_an_old_ending_gives_text_only_a_list_and_outsiders_nothing(world, ann, bob, cat):
    await bob.slash("kings-settings preferences", pictures=False)
    await start_game(world, ann, bob, deck=QUICK, target=100)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move, wait=1)
    button = bob.button("Replay", bob.dms[-1])
    for person in (ann, bob):
        await person.click("Ready")
    await world.restart()
    reply = (await bob.click(button)).message
    listed = [line for line in reply.text.splitlines() if "**Ann** played" in line]
    assert not reply.files and len(listed) == len(QUICK_WIN)
    assert listed[0].startswith("1. ") and "8 of spades" in listed[0]
    cat.channel = world.add_channel()
    anchor = (await cat.slash("kings rules")).message
    assert "no seat" in (await cat.click_id(button.custom_id, anchor)).text


async def test_a_waiting_hand_keeps_its_place_and_costs_no_tidying(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    assert hand(ann).labels[-2:] == ["Draw", "Replay"]
    await ann.click("Draw", wait=70)
    waiting = hand(ann)
    assert [button.label for button in waiting.buttons] == ["Draw", "Replay"]
    assert waiting.labels == ["Replay"]
    await bob.click("Draw", wait=20)
    old = next(message for message in ann.dms if message.id == waiting.id)
    assert hand(ann).id != old.id and old.text == waiting.text
    assert list((await ann.click("Replay", old)).message.files) == ["replay.gif"]


async def test_a_game_that_was_not_played_out_can_be_replayed(world, ann, bob, cat):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    await ann.click("Draw")
    for person in (ann, bob):
        await person.slash("kings leave")
    ending = [message for message in world.messages() if "Replay" in message.labels][-1]
    assert not board(world).buttons and "Review" not in ending.labels
    assert list((await cat.click("Replay", ending)).message.files) == ["replay.gif"]
