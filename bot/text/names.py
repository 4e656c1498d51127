"""People's names as text that is legible, tells them apart, and does nothing else."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from bot.results.people import Person
from bot.text.language import Phrase

LONGEST = 32
UNNAMED = Phrase("Player")
FORGOTTEN = Phrase("Former player")
_SHORTEST_BESIDE_USERNAME = 8
_MARKUP = re.compile(r"([\\*_~`|>#\-\[\]()<:])")
_JOINERS = "\u200c\u200d"  # Persian spelling and emoji sequences need them.
_CONTROLS = ("Cc", "Cf", "Co", "Cs")  # Not "Cn": it holds every emoji newer than this Python.
_FILLERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
_RESERVED_AS_INVISIBLE = re.compile(
    "[\u2065\ufff0-\ufff8\U000e0000-\U000e00ff\U000e01f0-\U000e0fff]"
)
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def shown_names(
    people: Iterable[Person], guild_id: int | None, taken: Iterable[str] = ()
) -> dict[int, str]:
    """A bare name for each of the people who are shown together, by key.

    Whoever looks like another of them, or like a name in `taken`, has their username added.
    With no server they may be strangers, to whom a username is a way to write: they get numbers.
    """
    group = {person.key: person for person in people}
    numbers = {key: key for key in group}
    if guild_id is None and len(group) > 1:
        group = {key: replace(person, username="") for key, person in group.items()}
        numbers = {key: number for number, key in enumerate(sorted(group), 1)}
    known = tuple(
        (key, _own_name(person, guild_id), person.username, numbers[key])
        for key, person in group.items()
        if person.user_id is not None
    )
    forgotten = FORGOTTEN()
    return dict.fromkeys(group, forgotten) | _told_apart(known, (*taken, forgotten))


@lru_cache(maxsize=64)  # One page asks for the same names many times.
def _told_apart(
    people: tuple[tuple[int, str, str, int], ...], taken: tuple[str, ...]
) -> dict[int, str]:
    """Each of `people` is a key, a name, a username and a number."""
    own = {key: name for key, name, _username, _number in people}
    marks = {key: (_visible(username), f"#{number}") for key, _name, username, number in people}
    names = {key: _isolated(name) for key, name in own.items()}
    # A second pass is for a nickname that copies a name with its username. The last cannot fail.
    for by_username in (True, True, False):
        uses = Counter(map(_appearance, (*names.values(), *taken)))
        alike = [key for key, name in names.items() if uses[_appearance(name)] > 1]
        if not alike:
            break
        for key in alike:
            username, number = marks[key]
            tag = f" ({(by_username and username) or number})"
            room = max(LONGEST - len(tag), _SHORTEST_BESIDE_USERNAME)
            names[key] = _isolated(own[key][:room].strip()) + tag
    return {key: _unpinged(name) for key, name in names.items()}


def escaped_names(people: Iterable[Person], guild_id: int | None) -> dict[int, str]:
    """`shown_names`, for places where Discord renders markdown."""
    return {key: inert(name) for key, name in shown_names(people, guild_id).items()}


def bare(name: str) -> str:
    """A name on one short line, for places where Discord renders no markdown."""
    return _unpinged(_isolated(_visible(name) or UNNAMED()))


def safe(name: str) -> str:
    """A name that cannot ping, link, format or start a list."""
    return inert(bare(name))


@lru_cache(maxsize=4096)
def inert(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\1", text)
    return re.sub(r"(?<=\w)\.(?=[\w ])", ".\u200b", escaped)


def clip(text: str, longest: int) -> str:
    """Cut text that holds names, and close the direction isolate of a name that is cut."""
    cut = text[:longest]
    if cut.rfind(_ISOLATE) <= cut.rfind(_END_ISOLATE):
        return cut
    return cut[:-1] if cut.endswith(_ISOLATE) else cut[:-1] + _END_ISOLATE


def without_isolates(name: str) -> str:
    """For a file, whose reader lays the name out."""
    return name.replace(_ISOLATE, "").replace(_END_ISOLATE, "")


def _own_name(person: Person, guild_id: int | None) -> str:
    candidates = (person.name_in(guild_id), person.username, person.name)
    return next(filter(None, map(_visible, candidates)), None) or UNNAMED()


@lru_cache(maxsize=4096)
def _visible(name: str) -> str:
    """On one short line, with no control characters; empty if it would look blank."""
    spaced = " ".join(_FILLERS.sub(" ", _RESERVED_AS_INVISIBLE.sub("", name)).split())
    kept = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in _CONTROLS)
    short = kept.strip()[:LONGEST].strip()
    return short if _appearance(short) else ""


@lru_cache(maxsize=4096)
def _appearance(name: str) -> str:
    """Equal for names that differ only in case, width, spacing or marks that take no room."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if unicodedata.category(c) not in ("Cf", "Mn", "Me", "Zs"))


def _isolated(name: str) -> str:
    """A right-to-left name would otherwise reverse the numbers and signs that follow it."""
    return f"{_ISOLATE}{name}{_END_ISOLATE}" if _RIGHT_TO_LEFT.search(name) else name


def _unpinged(name: str) -> str:
    return name.replace("@", "@\u200b")
