"""On a phone, a hint, the whole picture and every button of a hand are in view together."""

import time
from dataclasses import replace

from playwright.async_api import expect

from bot.engine.views import seat_view
from bot.players import coach
from bot.players.levels import Level
from bot.tables.model import Phase
from bot.text.coach import hint_for_hand
from bot.text.language import use_language
from bot.ui.pages import edit_arguments
from bot.ui.screens.hand import hand_page
from tests.support.tables import ANN, game

# Four plays, a pile move and two runs.
BUSY = "KS QH 8S 7H 5C 3D 2D | {others} | 9H 6H 4C TS"
OTHERS = [
    "AC 2C 3C 6C 7C 8C 9C",
    "AS 2S 3S 4S 5S 6S 7S",
    "AH 2H 3H 4H 5H 8H TH",
    "AD 4D 5D 6D 7D 8D 9D",
    "TC JC QC KC 9S JS QS",
]


def hinted_hand(computers, speed):
    deck = BUSY.format(others=" | ".join(OTHERS[:computers]))
    table = game(ANN, *[Level.EASY] * computers, deck=deck, speed=speed)
    table = replace(table, phase=Phase.PLAYING)
    view = seat_view(table.round, 0)
    hint = hint_for_hand(coach.hint(view, 1), view)
    return hand_page(table, 0, "here", time.time() + 100, hint=hint)


async def test_a_busy_hand_and_its_hint_fit(site, page):
    await page.goto(site.url)
    await page.get_by_role("button", name="Your DM").click()
    dm = page.frame_locator('[title="Player 1: dm"]')
    channel = site.env.bot.get_partial_messageable(site.people[0].user.dm_channel.id)
    message = await site.env.as_bot(channel.send("A hand"))
    shown = dm.locator(f'article[data-message-id="{message.id}"]')
    for locale, word in (("en-US", "Hint."), ("de", "Tipp.")):
        for computers, speed in ((1, False), (5, False), (1, True)):
            with use_language(locale):
                hand = replace(hinted_hand(computers, speed), content=f"{word}{computers}{speed}")
            await site.env.as_bot(message.edit(**edit_arguments(hand, hand.picture.draw())))
            await expect(shown).to_contain_text(hand.content)
            hint = shown.locator("strong", has_text=word)
            for part in (
                hint,
                shown.locator("img.embed-image"),
                shown.locator(".component-button").last,
            ):
                await expect(part).to_be_in_viewport(ratio=0.99, timeout=5000)
