"""Moves as people type them: examples, each in a position of its own."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.legality import IllegalMove
from bot.engine.moves import Entry, Move
from bot.engine.views import seat_view
from bot.text import language
from bot.text.illegal import why_illegal
from bot.text.typed.reader import read_move
from bot.text.typed.refusals import Ambiguous, NoMove, Unreadable
from bot.text.typed.words import words_for
from tests.support.decks import STUCK, dealt

OTHER = "2C 3C 4C 5D 6C 9D TC"
ROUND = dealt("7H TH KS AS 4D 7S JK | 2C 3C 4C 5D 6C 8C 9C | 8S JC 2H 7D", jokers=True)
VIEW = seat_view(ROUND, 0)

WORDS = [*"7kahsnewb♥>*_R", "10", "ne", "on", "to", "joker", "as", "red", "empty", "pile", "from"]


def holding(hand, sides, moves="", **rules):
    return dealt(f"{hand} | {OTHER} | {sides}", moves, **rules)


def answer(text, position):
    """The notation of the move that is made, or what the player is told."""
    try:
        move = read_move(text, seat_view(position, 0))
        position.after(Entry(0, move))
    except NoMove as refusal:
        return refusal.explain().replace("\ufe0e", "")
    except IllegalMove as refusal:
        return why_illegal(refusal).replace("\ufe0e", "")
    return str(move)


def without_stock(position):
    return replace(position, state=replace(position.state, stock=()))


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("7H>N", "7h n|7H>N|7♥ on north|7♥️ N|7h on 8s|7h|7hn| 7h  ->  n |7 of hearts to North"),
        ("7H>N", "seven of hearts on the eight of spades|７Ｈ Ｎ|7♡→N|7:hearts: n|red 7 n|♥7 n"),
        ("7H>N", "play 7h on a black 8|`7h n`|7h, n.|7 h n|7♥ on 8♠ · N|move: 7h n|7h on 8"),
        ("7H>N", "h7 n|h7n|h 7 n|hearts 7 north|heart seven on spade eight|♥ 7 on ♠8|h7 on s8"),
        (
            "7H>N",
            "play a 7 on north|a seven of hearts|7h on an 8|7h from my hand to the north pile",
        ),
        ("7H>N", "/kings play 7h n|/kings play move:7h n|**7♥** on 8♠\ufe0e (N)|7h on n on 8s"),
        ("7H>N", "7h north side|7h pile n|7h on top of 8s|\u20687h\u2069 n|7️⃣♥️ n|7h to a side"),
        ("TH>E", "10h|th|10♥ e|ten of hearts east|TH>E|10 on jack|10h on jc|h10 e|ht e"),
        ("KS>NE", "ks|k|king|ks ne|ks north-east|ks northeast|k corner|ks to an empty corner"),
        ("KS>NE", "play a king|a king in a corner|sk|spades king|K♠ to corner · NE|K♠ → corner"),
        ("KS>SE", "k se|ksse|K♠ south east|ks s e|sk se"),
        ("AS>S", "as|as s|ass|ace of spades south|a s|play an ace|a on s|sa s|a south|a on a 2"),
        ("W>N", "w to n|w n|W>N|west onto north|move w pile to n|w|w on 8s|7d n|7d on 8s|wn"),
        ("W>N", "from w to n|7d from w to n|the 7 pile on n|west side to north|W pile on 8♠ · N"),
        ("N>E", "n e|n to e|north to east"),
        ("W>NE", "w to ne|w ne|west north east"),
        ("JK=7R>N", "joker n|jk=7r>n|joker as red 7 on n|joker on 8s|joker 7h n|🃏 north"),
        ("JK=7R>N", "Joker (red 7) on 8♠ · N|joker on n as a red 7|red joker n|joker as 7"),
        ("JK=KB>NE", "joker as black king|joker kb ne|Joker: black K|black joker to a corner"),
        ("JK=AB>S", "joker as s|joker as black ace"),
        ("draw", "draw|DRAW|d|draw a card|end turn|done"),
        ("pass", "pass|Pass."),
    ],
)
def test_a_move_is_read_however_it_is_spelled(meant, spellings):
    read = {text: str(read_move(text, VIEW)) for text in spellings.split("|")}
    assert read == dict.fromkeys(read, meant)


@pytest.mark.parametrize(
    "text",
    ["", "hello", "7x n", "11h", "7h n e w", "n" * 61, "7h; drop", "play the", "*7h n", "a " * 30],
)
def test_what_is_no_move_is_unreadable(text):
    with pytest.raises(Unreadable):
        read_move(text, VIEW)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("9c", "You do not hold 9♣."),
        ("play a queen", "You hold no Queen."),
        ("play a 6 on north", "You hold no 6."),
        ("a black 4", "You hold no black 4."),
        ("play a 2 on south", "You hold no 2."),  # Though the Ace in hand fits there.
        ("4d", "4♦ needs an empty side, or a black 5 on top of a pile, and there is neither."),
        ("4d", "Make another move, or `draw`."),
        ("e", "The E pile cannot move: its base, J♣, needs a red Queen on top of a pile."),
        ("7h on 8c", "No pile has that card on top."),
        ("7h on 4c n", "That card is not on top of N, which shows 8♠."),
        ("7h on jc n", "That card is not on top of N, which shows 8♠."),
        ("ks on 8s ne", "That card is not on NE, which is empty."),
        ("7♥ to empty side · N", "N is not empty: it shows 8♠."),
        ("7h to an empty side", "No side is empty."),
        ("7h to corner n", "N is a side, not a corner."),
        ("7h corner", "Only a King opens a corner"),
        ("7h from w to n", "That card is not the base of the W pile; 7♦ is."),
        ("7h pile to n", "No pile has that card as its base."),
        ("joker as 5", "The joker fits nowhere as that."),
        ("ne to n", "Corner piles never move."),
    ],
)
def test_a_refusal_says_which_part_failed(text, reason):
    assert reason in answer(text, ROUND)


def test_a_covered_card_is_no_target_and_cannot_be_moved():
    position = holding("7H 7D 2S 3S 4S 5S KS", "8S 2H 2D QD", "0:7H>N 0:KS>NE")
    assert "7♦ needs an empty side, or a black 8 on top of a pile" in answer("7d", position)
    assert answer("7d on 8s", position).startswith("8♠ is covered")
    assert "lies in the N pile, which only moves whole" in answer("7h e", position)
    assert "lies in NE, and corners never move" in answer("ks", position)
    assert answer("play a king", position) == "You hold no King."


@pytest.mark.parametrize("text", ["7se", "7s e", "7 s on 8h", "s7e"])
def test_a_spade_is_not_taken_for_the_south(text):
    assert answer(text, holding("7S 7H 2S 3S 4S 5S KS", "2H 8H 8C 2D")) == "7S>E"


def test_a_card_is_never_sent_to_a_side_when_a_corner_was_named():
    position = holding("QH 2S 3S 4S 5S 6S 7S", "8S 2H 2D 7D", "0:W>N")
    assert answer("q side", position) == "QH>W"
    assert answer("q corner", position).startswith("Only a King opens a corner")


@pytest.mark.parametrize("card", ["s8", "s 8", "♠8", "spades 8", "spade eight"])
def test_a_card_with_its_suit_first_is_not_the_south_pile(card):
    assert answer(f"{card} n", holding("8S 2S 3S 4S 5S 6S 7S", "9H 2H 8C 2D")) == "8S>N"
    # Here the south pile does fit on an 8 in the north.
    held, not_held = (holding(f"{c} 2S 3S 4S 5S 6S 7S", "8H 2H 7C 2D") for c in ("8S", "QS"))
    assert answer(f"{card} n", held) == "8♠ needs a red 9; N shows 8♥."
    assert answer(f"{card} n", not_held) == "You do not hold 8♠."


@pytest.mark.parametrize(
    ("text", "hand", "sides", "choices"),
    [
        ("7h", "7H 2S", "8S 8C 2H 2D", "7H>N 7H>E"),
        ("s8", "8S 2S", "9H 8H 7C 2D", "8S>N S>E"),
        ("7 s", "7S 7H", "8H 2H 8C 2D", "7S>N 7H>S"),
        ("a 2", "2S AS", "3H 2H 8C QD", "2S>N AS>E"),
        ("north east", "7H 2S", "8S 9H 2H 2D", "N>E"),
    ],
)
def test_text_with_two_meanings_is_asked_about(text, hand, sides, choices):
    position = holding(f"{hand} 3S 4S 5S 6S KS", sides)
    with pytest.raises(Ambiguous) as question:
        read_move(text, seat_view(position, 0))
    assert list(map(str, question.value.choices)) == choices.split()
    assert [answer(move, position) for move in question.value.explain().split("`")[1::2]] == (
        choices.split()
    )


def test_a_drawn_card_that_must_be_played_is_the_one_that_is_meant():
    position = holding("7H 2S 3S 4S 5S 6S KS", "8S 8C 2H 2D 7D", "0:draw")
    assert answer("7 n", position) == "7D>N"
    assert answer("7 s", position) == "You do not hold 7♠."
    assert answer("7 south", position) == "7♦ needs a black 8; S shows 2♥."
    for text in ("7h", "2s", "w", "draw"):
        assert "must be played first" in answer(text, position)


@pytest.mark.parametrize(
    ("rules", "stock", "text", "advice"),
    [
        ({}, False, "draw", "When you have finished playing, `pass`."),
        ({"speed": True}, False, "draw", "Play if you can, or else wait."),
        ({"speed": True}, True, "pass", "you may simply wait."),
        ({}, True, "2s", "You can only `draw`."),
        ({}, False, "2s", "You can only `pass`."),
        ({"draw": "start"}, True, "2s", "You can only `pass`."),
        ({"speed": True}, False, "2s", "You have no move until the board changes."),
    ],
)
def test_a_refusal_advises_only_what_the_rules_allow(rules, stock, text, advice):
    position = dealt(STUCK, "0:KS>NE 0:KH>SE", **rules)
    assert answer(text, position if stock else without_stock(position)).endswith(advice)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(WORDS), max_size=6), st.sampled_from(["", " "]))
def test_any_text_gives_a_move_or_a_refusal_that_is_safe_to_log(words, gap):
    try:
        assert isinstance(read_move(gap.join(words), VIEW), Move)
    except (NoMove, IllegalMove) as refusal:
        assert str(refusal).isidentifier()


MADE_UP_WORDS = """
[moves]
draw = ["prénu karton", "k"]
[words]
seven = ["sëp"]
ace = ["as"]
king = ["réĝo", "dama"]
ten = ["dama"]
hearts = ["kör", "c"]
north = ["nórdo"]
south_east = ["suda orienta angulo"]
on = ["a", "sur la supron"]
filler = ["de", "l'"]
"""
MADE_UP_SENTENCES = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "{card} on {top} · {place}"
msgstr "{place}: {top} ricevas {card}"
"""


@pytest.fixture
def made_up_language(tmp_path, monkeypatch):
    (tmp_path / "eo.toml").write_text(MADE_UP_WORDS, "utf-8")
    (tmp_path / "eo.po").write_text(MADE_UP_SENTENCES, "utf-8")
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    with language.use_language("eo"):
        yield
    language.language_for.cache_clear()
    words_for.cache_clear()


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("7H>N", "sëp de kör sur la supron nórdo|SEP DE KOR a NORDO|kör 7 a n|körsep|7h a n"),
        ("7H>N", "7h n|seven of hearts on north|seven de kor on nordo|7c a nordo"),
        ("7H>N", "N: 8♠ ricevas 7♥"),
        ("W>N", "w a n"),
        ("AS>S", "l'as|as de spades a s|as"),
        ("KS>SE", "rego a suda-orienta angulo"),
        ("draw", "prenu karton|draw"),
        ("KS>NE", "k"),
        ("You do not hold 7♣.", "7C>N|7c n"),
        ("That could mean", "dama"),
    ],
)
def test_another_language_needs_only_its_words(made_up_language, meant, spellings):
    read = {text: answer(text, ROUND)[: len(meant)] for text in spellings.split("|")}
    assert read == dict.fromkeys(read, meant)


def test_a_language_s_words_are_read_only_for_its_readers(made_up_language):
    with language.use_language("en-US"), pytest.raises(Unreadable):
        read_move("sep de kor", VIEW)


@pytest.mark.parametrize(
    ("locale", "meant", "spellings"),
    [
        ("en", "QH>NE", "put down qh on ne|lay down the queen of hearts|put qh down on ks"),
        ("en", "W>S", "move w over to s|slide west across to south"),
        ("en", "draw", "pick up|pick up a card|take one"),
        ("de", "QH>NE", "Herz D auf Nordosten|Herz D NE|D auf K|♥D ne|lege Herz D auf Pik K ab"),
        ("de", "JC>E", "Kreuz B O|B auf Karo D|Kreuz B auf Osten setzen"),
        ("de", "KD>NW", "kd nw|Karo K nach Nordwesten"),
        ("de", "draw", "d|Karte aufnehmen"),
        ("fr", "QH>NE", "D de cœur au nord-est|D sur R|D♥ sur R♠"),
        ("fr", "JC>E", "V de trefle a l'est|V sur D"),
        ("fr", "KD>NW", "R de carreau au nord-ouest|kd no"),
        ("es", "QH>NE", "D de corazones al noreste|echo la D sobre el R"),
        ("pt-BR", "JC>E", "V de paus no leste|V na D"),
        ("pt-BR", "QH>NE", "dama no rei|D de copas no monte nordeste|qh no ne"),
        ("pt-BR", "KD>NW", "rei de ouros no|kd no no|R de ouros no canto no"),
    ],
)
def test_each_language_has_its_own_letters_and_verbs(locale, meant, spellings):
    position = holding("KS QH JC KD 4D 5H 6H", "2S QD 8S 7D", "0:KS>NE")
    with language.use_language(locale):
        read = {text: answer(text, position) for text in spellings.split("|")}
    assert read == dict.fromkeys(read, meant)


def test_portuguese_no_is_the_north_west_only_as_the_last_word():
    position = holding("7H QH KD 3D 4D 5H 6H", "8S JC 2H 7D", "0:W>N")
    with language.use_language("pt-BR"):
        assert answer("3d no vazio", position) == "3D>W"
        assert answer("3d no", position) == answer("3d nw", position)
