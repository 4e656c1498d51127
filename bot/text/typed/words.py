"""Splits typed text into tokens. A stretch of text gives one token for each meaning it may have."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.engine.moves import PLACES
from bot.text import language

RANKS = {
    "ace": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10, "jack": 11, "queen": 12, "king": 13,
}  # fmt: skip
COLOURS = {"red": "R", "black": "B"}
SUITS = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"} | COLOURS
_DIRECTIONS = "north east south west north_east south_east south_west north_west"
DIRECTIONS = dict(zip(_DIRECTIONS.split(), PLACES, strict=True))

UNUSUAL, FAR_FETCHED = 1, 2
"""Amounts of doubt. A reading's doubt is the sum of the liberties that it takes with the text."""

_NOTATION = [
    *zip("a23456789tjqk", RANKS, strict=True),
    *zip("shdcrb♠♥♦♣", [*SUITS, *SUITS], strict=False),
    *((str(place).lower(), direction) for direction, place in DIRECTIONS.items()),
    *[("10", "ten"), ("🔟", "ten"), ("jk", "joker"), ("🃏", "joker"), (">", "on")],
]
_LETTER_MEANINGS = {*RANKS, *SUITS, *DIRECTIONS}
_SIGNS = str.maketrans("♤♡❤♢♧→➡", "♠♥♥♦♣>>")
_COMMAND = re.compile(r"^\s*(/kings\s+play\b)?\s*((play\s+)?move:)?")
_PUNCTUATION = re.compile(r"""[-–—=·•:,.!¡'"`‘’“”()/]|\*\*""")
_PIECE = re.compile(r"10|[^\W\d_]+|\S")
_SHORTEST_HALF = 3


@dataclass(frozen=True, slots=True)
class Vocabulary:
    moves: Mapping[str, str]
    """The phrases that are a whole move."""
    meanings: Mapping[str, list[str]]


class Token(NamedTuple):
    meaning: str
    end: int
    """Where the next token starts."""
    doubt: int = 0
    joined_left: bool = False
    """No space parts it from the text before it."""
    joined_right: bool = False


def simplified(text: str) -> str:
    """The text without case, accents, invisible characters or spare spaces."""
    text = unicodedata.normalize("NFKD", text).casefold()
    seen = "".join(c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return " ".join(seen.split())


def fold(text: str) -> str:
    """The text simplified, and without punctuation or the command's name."""
    text = simplified(text).translate(_SIGNS)
    return " ".join(_PUNCTUATION.sub(" ", _COMMAND.sub("", text)).replace(">", " > ").split())


def _load(*files: Path) -> Vocabulary:
    moves: dict[str, str] = {}
    meanings: defaultdict[str, list[str]] = defaultdict(list)
    for sign, meaning in _NOTATION:
        meanings[sign].append(meaning)
    for file in files:
        listed = tomllib.loads(file.read_text("utf-8"))
        for move, phrases in listed.get("moves", {}).items():
            moves |= dict.fromkeys(map(fold, phrases), move)
        for meaning, phrases in listed.get("words", {}).items():
            for phrase in phrases:
                meanings[fold(phrase)].append(meaning)
    return Vocabulary(moves, dict(meanings))


_ENGLISH_FILE = language.CATALOGUES / "en.toml"
ENGLISH_WORDS = _load(_ENGLISH_FILE)


@cache
def words_for(code: str) -> Vocabulary:
    """A language's words, together with the English ones."""
    file = language.CATALOGUES / f"{code}.toml"
    return _load(_ENGLISH_FILE, file) if code != "en" and file.exists() else ENGLISH_WORDS


def tokenize(text: str, words: Vocabulary) -> list[list[Token]]:
    """For each offset in folded text, the tokens that can come next, once any filler is skipped."""
    tokens: list[list[Token]] = [[] for _ in text] + [[Token("end", len(text))]]
    for start, stop, meaning, doubt in sorted(_stretches(text, words), reverse=True):
        after = text[stop : stop + 1]
        end = stop + (after == " ")
        joined = bool(text[start - 1 : start].strip()), bool(after.strip())
        found = tokens[end] if meaning == "filler" else [Token(meaning, end, doubt, *joined)]
        tokens[start] = list(dict.fromkeys(tokens[start] + found))
    return [_on_or_place(here, tokens) for here in tokens]


def _on_or_place(here: list[Token], tokens: list[list[Token]]) -> list[Token]:
    """A word that is both, as Portuguese "no" is, names the place only if nothing follows it."""
    on = next((token for token in here if token.meaning == "on"), None)
    places = [t for t in here if on and t.end == on.end and t.meaning in DIRECTIONS]
    if not (on and places):
        return here
    is_last = any(token.meaning == "end" for token in tokens[on.end])
    return [token for token in here if token not in ([on] if is_last else places)]


def _stretches(text: str, words: Vocabulary) -> Iterator[tuple[int, int, str, int]]:
    """The start, stop, meaning and doubt of each stretch of text that means something."""
    known = words.meanings
    pieces = [piece.span() for piece in _PIECE.finditer(text)]
    for index, (start, stop) in enumerate(pieces):
        spans = [(start, last) for _, last in pieces[index:]]
        word = text[start:stop]
        if word not in known:  # It may be two words written as one.
            for cut in range(start + _SHORTEST_HALF, stop - _SHORTEST_HALF + 1):
                if text[start:cut] in known and text[cut:stop] in known:
                    spans += [(start, cut), (cut, stop)]
        for first, last in spans:
            yield from ((first, last, meaning, 0) for meaning in known.get(text[first:last], ()))
        # Letters run together, as in "ksne". A short word may be letters too: "as" is A♠.
        if word.isalpha() and (word not in known or len(word) == 2):
            is_word = word in known and not text[start - 1 : start].isdigit()
            for at in range(start, stop):
                doubt = FAR_FETCHED if is_word and at == start else 0
                for meaning in _LETTER_MEANINGS.intersection(known.get(text[at], ())):
                    yield at, at + 1, meaning, doubt
