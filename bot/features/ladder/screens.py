"""The ladder's page, and the words and buttons in which a rung differs from other solo games."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from discord import ButtonStyle

from bot.features.ladder import sentences as words
from bot.features.ladder.picture import RungLabel, ladder_png
from bot.features.ladder.rules import RUNGS, Rung, clears_its_rung, rung_after
from bot.features.solo.screens import SoloButtons, SoloWords, share_buttons
from bot.tables.model import TableFacts
from bot.text.language import _
from bot.text.panel import lines
from bot.ui.components import Button, Option, Row, Select
from bot.ui.controls import Ack, Control, Menu, TableId
from bot.ui.limits import CHANGES, QUERIES
from bot.ui.pages import GOLD, Page, Picture

OPEN = Control[()]("ladder", Ack.PRIVATE, QUERIES)
PLAY = Control[int, TableId | None]("ladder-play", Ack.PRIVATE, CHANGES)
"""A rung, and the game whose ending has the button."""
PICK = Menu[int]("ladder-pick", Ack.PRIVATE, CHANGES)


@dataclass
class RungWords(SoloWords):
    rung: Rung

    def table_name(self, table: TableFacts) -> str:
        return _("rung {number} of the ladder", number=self.rung.number)

    def introduction(self) -> str:
        return words.introduction(self.rung)

    def hint_cost(self) -> str:
        return words.NO_HINTS()

    def after_ending(self, table: TableFacts) -> Iterable[str]:
        return words.after_ending(self.rung, table)


@dataclass
class RungButtons(SoloButtons):
    rung: Rung
    leads_onward = True

    def after_ending(self, table: TableFacts) -> list[Button]:
        if not clears_its_rung(table):
            onward = [
                Button(_("Try again"), PLAY.id(self.rung.number, table.id), ButtonStyle.success)
            ]
        else:
            onward = [_play(self.rung.following, table.id)] if self.rung.following else []
        return [*onward, ladder_button(), *share_buttons(table)]


def ladder_page(cleared: int) -> Page:
    rows: list[Row] = []
    if rung := rung_after(cleared):
        rows.append((_play(rung),))
    if cleared:
        options = (
            Option(words.heading(each), PICK.value(each.number), words.terms(each))
            for each in RUNGS[:cleared]
        )
        rows.append(Select(_("Play a cleared rung again…"), PICK.id(), tuple(options)))
    labels = tuple(
        RungLabel(words.variant(each).title(), words.opponents_in_brief(each), words.terms(each))
        for each in RUNGS
    )
    panel, progress = words.ladder_panel(cleared), words.progress(cleared)
    in_words = words.ladder_in_words(cleared)
    return Page(
        panel=panel,
        picture=Picture(partial(ladder_png, labels, cleared, progress), lines(progress, in_words)),
        without_picture=replace(panel, sections=((progress, in_words),)),
        rows=tuple(rows),
        colour=GOLD,
    )


def _play(rung: Rung, after: TableId | None = None) -> Button:
    label = _("Play rung {number}", number=rung.number)
    return Button(label, PLAY.id(rung.number, after), ButtonStyle.success)


def ladder_button(style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(_("The ladder"), OPEN.id(), style)


def first_rung_button() -> Button:
    return replace(_play(RUNGS[0]), label=_("Play the ladder's first rung"))
