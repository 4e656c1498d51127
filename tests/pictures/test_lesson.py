"""The picture that teaches the game."""

import io

import pytest
from PIL import Image, ImageChops

from bot.pictures.lesson import lesson_png

CAPTIONS = ["Build down", "Kings open corners", "Piles move", "Fill a side"]


@pytest.mark.parametrize("panel", range(4))
def test_a_long_caption_stays_inside_its_own_panel(panel):
    captions = CAPTIONS.copy()
    captions[panel] = "Move a whole pile whenever its base card fits on another"
    before, after = (Image.open(io.BytesIO(lesson_png(each))) for each in (CAPTIONS, captions))
    left, top, right, bottom = ImageChops.difference(before, after).getbbox()
    x, y = panel % 2 * 400, panel // 2 * 300
    assert x + 8 < left < right < x + 392
    assert y + 180 < top < bottom < y + 292


def test_the_lesson_is_small_and_drawn_once():
    assert len(lesson_png(CAPTIONS)) < 60_000
    assert lesson_png(CAPTIONS) is lesson_png(tuple(CAPTIONS))


def test_the_lesson_needs_four_captions():
    with pytest.raises(ValueError, match="4 captions, not 3"):
        lesson_png(CAPTIONS[:3])


def test_a_caption_that_cannot_fit_is_refused():
    with pytest.raises(ValueError, match="too long"):
        lesson_png([*CAPTIONS[:3], "W" * 50])
