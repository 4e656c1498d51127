"""The board and hand pictures."""

import io
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.engine.cards import JOKER_IDENTITIES, full_deck
from bot.engine.legality import legal_entries
from bot.engine.moves import PLACES, Place, parse_card, parse_entry
from bot.engine.rounds import new_round
from bot.engine.rules import DrawRule, Rules, Scoring
from bot.engine.views import public_view, seat_view
from bot.pictures import table
from bot.pictures.faces import face
from bot.pictures.layout import CARD, FELT_HEIGHT, WIDTH, Layout
from bot.pictures.palette import GOLD, MINT, RED, WHITE
from bot.pictures.piles import BASE_SHOWN, BURIED
from bot.pictures.seats import SeatLabel, drawn_names
from bot.pictures.sprites import Size
from bot.pictures.table import board_image, board_png, hand_png

LARGEST_HAND = 43
LONGEST_PILE = "KS QH JS TD 9C 8D 7S 6H 5C 4D 3S 2H AS"
# What linear red, green and blue each add to luminance. The last two are the first row's weights
# applied to the colour-blindness matrices of Machado, Oliveira and Fernandes (2009).
SIGHTS = {
    "greyscale": (0.213, 0.715, 0.072),
    "protanopia": (0.114, 0.783, 0.103),
    "deuteranopia": (0.278, 0.667, 0.055),
}


def cards(text):
    return tuple(map(parse_card, text.split()))


def position(hand="8H 2C", stock="4S 4C", moves="", draw=DrawRule.CHAIN, **piles):
    """Seat 0 is to move, before `moves`."""
    piles = {"N": "9S", "E": "7C", "S": "QH", "W": "AD"} | piles
    dealt = new_round(Rules(draw=draw, jokers=True), 2, random.Random(0))
    state = replace(
        dealt.state,
        hands=(cards(hand), cards("5D 5H")),
        stock=cards(stock),
        piles=tuple(cards(piles.get(place.name, "")) for place in PLACES),
    )
    round_ = replace(dealt, state=state)
    for entry in moves.split():
        round_ = round_.after(parse_entry(entry))
    return round_


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def board(round_):
    return opened(board_png(public_view(round_)))


def tray(view):
    picture = opened(hand_png(view))
    return picture.crop((0, FELT_HEIGHT, *picture.size))


def area(picture, colour):
    return sum(count for count, found in picture.getcolors() if found == colour)


def cells(picture):
    layout = Layout(0)
    points = {place.name: layout.pile(place) for place in PLACES} | {"stock": layout.stock}
    for name, (x, y) in points.items():
        yield name, picture.crop((x - 135, y - 80, x + 100, y + 80))


def marked(picture, colour=GOLD):
    """The stock has gold on its back."""
    return {name for name, cell in cells(picture) if area(cell, colour) > 300} - {"stock"}


def differences(one, other):
    return {name for name, cell in cells(ImageChops.difference(one, other)) if cell.getbbox()}


def test_a_fresh_deal_has_no_marks():
    assert marked(board(position())) == set()


def test_a_play_marks_its_pile():
    assert marked(board(position(moves="0:8H>N"))) == {"N"}


def test_only_a_pile_that_the_viewer_can_move_is_ringed():
    round_ = position(E="8D")
    assert marked(opened(hand_png(seat_view(round_, 0))), MINT) == {"E"}
    assert marked(opened(hand_png(seat_view(round_, 1))), MINT) == set()
    assert marked(board(position(E="8D", moves="0:E>N"))) == set()


def test_the_star_follows_the_cards_of_the_latest_turn():
    round_ = position(W="6S", stock="QS QC 4S", moves="0:8H>N 0:draw 1:5D>W")
    assert marked(board(round_)) == marked(opened(hand_png(seat_view(round_, 0)))) == {"W"}
    assert marked(board(position(E="9C", N="TD", moves="0:8H>E 0:E>N"))) == {"N"}


def test_a_plate_shows_the_turn_and_warns_of_few_cards():
    seats, layout = [SeatLabel(name) for name in "ABCDEF"], Layout(6)
    view = replace(public_view(position()), hand_sizes=(3, 2, 1, 7, 12, 3), turn=4)
    picture = opened(board_png(view, seats))
    assert picture.tobytes() == board_image(view, seats).convert("RGB").tobytes()
    plates = [
        picture.crop((x - 128, y - 34, x + 128, y + 34)) for x, y in map(layout.seat, range(6))
    ]
    assert [seat for seat, plate in enumerate(plates) if area(plate, RED) > 500] == [1, 2]
    assert [seat for seat, plate in enumerate(plates) if area(plate, WHITE) > 5000] == [4]


def test_a_name_is_drawn_only_if_it_can_be_read_and_told_apart():
    assert drawn_names(("Jose\u0301", "Дима", "さくら", "שרה", "❸", "Ann 🦊")) == (
        "José",
        "Дима",
        *"❸❹❺❻",
    )
    twins = ("Alexandria the Great (a)", "Alexandria the Great (b)", "Bartholomew the Longest")
    assert drawn_names(twins) == ("❶", "❷", twins[2])


@pytest.mark.parametrize("place", Place.__members__)
def test_a_pile_is_drawn_at_its_compass_point(place):
    assert differences(board(position(**{place: "KH"})), board(position())) == {place}


def test_a_pile_shows_its_base_top_and_depth():
    piles = ("9S 8H 7C", "9C 8H 7C", "9S 8H 7S", "9S 7C")
    assert len({board_png(public_view(position(N=pile))) for pile in piles}) == len(piles)


def test_the_stock_shows_its_count():
    pictures = [board(position(stock="4S " * count)) for count in (0, 1, 2, 3, 36)]
    for index, picture in enumerate(pictures):
        assert differences(picture, pictures[index - 1]) == {"stock"}


@pytest.mark.parametrize(
    ("size", "shown"), [(CARD, None), (BURIED, BASE_SHOWN), (Size(46, 58), None)]
)
def test_every_card_and_joker_identity_has_a_face_of_its_own(size, shown):
    every = {*full_deck(jokers=True), *JOKER_IDENTITIES}
    assert len({face(card, size, shown).image.tobytes() for card in every}) == len(every)


def lightness(image, sight):
    """From 0 to 255, at the scale of a picture that is 300 pixels wide."""
    small = image.convert("RGB").resize(
        [round(side * 300 / WIDTH) for side in image.size], Image.Resampling.LANCZOS
    )
    linear = small.point(lambda value: 255 * (value / 255) ** 2.2)
    return linear.convert("L", (*SIGHTS[sight], 0)).point(lambda v: 255 * (v / 255) ** (1 / 2.2))


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize(
    ("size", "shown"),
    [
        (CARD, None),
        (BURIED, BASE_SHOWN),
        (Size(100, 144), 60),
        (Size(62, 82), None),
        (Size(46, 58), None),
    ],
)
def test_the_head_of_every_red_card_is_darker_than_any_black_one_even_shaded(sight, size, shown):
    def head(card, shaded):
        image = face(card, size, shown, shaded=shaded).image
        part = image.crop((2, 2, (shown or size.width) - 2, size.height * 0.43))
        return ImageStat.Stat(lightness(part, sight)).median[0]

    heads = {True: [], False: []}
    for card in {*full_deck(jokers=False), *JOKER_IDENTITIES}:
        heads[card.red] += head(card, shaded=False), head(card, shaded=True)
    assert min(heads[False]) - max(heads[True]) >= 15


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize("held", [2, 12, 22, 30, LARGEST_HAND])
def test_a_shaded_hand_tells_red_from_black_without_hue(sight, held):
    def seen(card):
        picture = tray(seat_view(position(f"{card} " * (held - 1) + "8H"), 0))
        return lightness(picture, sight)

    black, red = seen("3S"), seen("3H")
    paper = sum(black.histogram()[150:230])
    assert sum(ImageChops.subtract(black, red).histogram()[60:]) > paper / 4 > 0


@pytest.mark.parametrize("sight", SIGHTS)
def test_a_card_inside_a_pile_tells_red_from_black_without_hue(sight):
    black, red = (lightness(board(position(N=f"9S {card} 7C")), sight) for card in ("8C", "8H"))
    assert sum(ImageChops.subtract(black, red).histogram()[60:]) >= 15


def test_hidden_cards_never_change_a_picture():
    one = position(stock="QS 4C", moves="0:draw")
    other = position(hand="3D JK", stock="QC TH", moves="0:draw")
    assert board_png(public_view(one)) == board_png(public_view(other))
    assert hand_png(seat_view(one, 1)) == hand_png(seat_view(other, 1))
    assert hand_png(seat_view(one, 0)) != hand_png(seat_view(other, 0))


@pytest.mark.parametrize(
    ("hand", "halves"),
    [("8H 2C", (True, False)), ("9C 6D", (False, True)), ("9C JK", (False, True))],
)
def test_only_playable_cards_are_ringed(hand, halves):
    picture = tray(seat_view(position(hand), 0))
    left, right = (picture.crop((x, 0, x + 390, picture.height)) for x in (0, 410))
    assert (area(left, MINT) > 0, area(right, MINT) > 0) == halves


def test_a_waiting_hand_is_as_bright_as_the_board():
    picture = tray(seat_view(position(), 1))
    paper = face(parse_card("5D"), CARD).image.convert("RGB").getpixel((14, 100))
    assert area(picture, paper) > 10_000
    assert area(picture, MINT) == 0


def test_a_forced_card_is_ringed_and_nothing_else_is_offered():
    picture = tray(seat_view(position("8H", stock="6D", moves="0:draw"), 0))
    left, right = (picture.crop((x, 0, x + 390, picture.height)) for x in (0, 410))
    assert (area(left, MINT) > 0, area(right, MINT) > 0) == (False, True)


@pytest.mark.parametrize(
    ("moves", "badge"),
    [
        ("", False),
        ("0:draw", True),
        ("0:draw 1:pass", True),
        ("0:draw 1:pass 0:8H>N", True),
        ("0:draw 1:pass 0:6D>E", False),
        ("0:draw 1:pass 0:pass", False),
    ],
)
def test_a_drawn_card_wears_a_badge_through_the_next_turn(moves, badge):
    view = seat_view(position(stock="6D", moves=moves, draw=DrawRule.END), 0)
    assert (tray(view) != tray(replace(view, events=view.public.events))) == badge


@pytest.mark.parametrize("held", [0, 1, 7, 8, 9, 10, 12, 13, 22, 23, 30, 31, LARGEST_HAND])
def test_any_hand_fits_one_small_square_picture(held):
    hand = " ".join(map(str, random.Random(held).sample(full_deck(jokers=True), held)))
    long_piles = dict.fromkeys(("NE", "SE", "SW", "NW"), LONGEST_PILE)
    view = seat_view(position(hand, **long_piles), 0)
    png = hand_png(view)
    assert len(png) < 60_000
    assert opened(png).size == (800, 740)
    picture = tray(view)
    ground = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    extent = ImageChops.difference(picture, ground).getbbox()
    if held:
        left, _, right, bottom = extent
        assert left > 0 and right < picture.width and bottom < picture.height
    else:
        assert extent is None


def test_each_card_of_the_largest_hand_shows():
    view = replace(seat_view(position(), 1), hand=full_deck()[:LARGEST_HAND])
    swapped = (
        replace(view, hand=(*view.hand[:at], parse_card("KC"), *view.hand[at + 1 :]))
        for at in range(LARGEST_HAND)
    )
    assert len({hand_png(view), *map(hand_png, swapped)}) == LARGEST_HAND + 1


def empty_the_strip_caches():
    for strips in (table._seats, table._row, table._hand):
        strips.cache_clear()


def test_threads_draw_a_round_as_one_thread_does_and_every_board_is_small():
    rng = random.Random(3)
    round_, views = new_round(Rules(jokers=True), 3, rng), []
    while not round_.state.result:
        round_ = round_.after(rng.choice(legal_entries(round_.state)))
        views.append(public_view(round_))
    face.cache_clear()
    empty_the_strip_caches()
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(board_png, views))
    face.cache_clear()
    empty_the_strip_caches()
    assert together == list(map(board_png, views))
    assert max(map(len, together)) < 60_000


def test_no_strip_is_reused_where_it_differs():
    rng = random.Random(4)
    round_, views = new_round(Rules(scoring=Scoring.CHIPS, pairs=True), 4, rng), []
    while not round_.state.result:
        views += [seat_view(round_, seat) for seat in range(2)]
        round_ = round_.after(rng.choice(legal_entries(round_.state)))
    seats = [SeatLabel(name) for name in "ABCD"]
    for view, reused in [(view, hand_png(view, seats)) for view in views]:
        empty_the_strip_caches()
        assert hand_png(view, seats) == reused
