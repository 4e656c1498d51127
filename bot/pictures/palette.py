"""The colours, and the one palette that lets sprites be pasted and saved without conversion."""

import threading

from PIL import Image

Colour = tuple[int, int, int]

FELT: Colour = (20, 96, 68)
FELT_LINE: Colour = (84, 156, 124)
HOLLOW: Colour = (16, 80, 56)
NIGHT: Colour = (8, 36, 28)
CHALK: Colour = (212, 236, 220)
WHITE: Colour = (252, 252, 252)
BLUSH: Colour = (252, 228, 220)
RED: Colour = (212, 24, 44)
BLACK: Colour = (16, 20, 28)
GOLD: Colour = (252, 200, 64)
BRASS: Colour = (196, 140, 28)
MINT: Colour = (88, 244, 196)
NAVY: Colour = (32, 56, 124)
PURPLE: Colour = (116, 56, 196)
SLATE: Colour = (28, 68, 56)
WOOD: Colour = (124, 72, 36)
SKY: Colour = (72, 156, 244)
ORANGE: Colour = (244, 132, 32)
LIME: Colour = (112, 188, 68)
SHADE = 0.2
"""How far into the night a card sinks when it cannot be played."""


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


# Each pair of colours that meet, and the shades that the smooth edge between them needs.
_BLENDS = (
    (FELT, NIGHT, 12),
    (FELT, GOLD, 8),
    (FELT, MINT, 10),
    (NIGHT, WOOD, 5),
    (WOOD, BRASS, 4),
    (SLATE, WHITE, 10),
    (SLATE, SKY, 3),
    (SLATE, ORANGE, 3),
    (SLATE, LIME, 3),
    (WHITE, RED, 5),
    (WHITE, GOLD, 4),
    (FELT, CHALK, 8),
    (HOLLOW, FELT_LINE, 8),
    (NIGHT, CHALK, 8),
    (NIGHT, GOLD, 12),
    (NIGHT, MINT, 20),
    (WHITE, BLACK, 12),
    (BLUSH, RED, 12),
    (BLUSH, NIGHT, 6),
    (WHITE, BRASS, 6),
    (RED, GOLD, 6),
    (WHITE, PURPLE, 8),
    (BLUSH, PURPLE, 6),
    (NAVY, WHITE, 12),
    (NAVY, GOLD, 6),
    (blend(WHITE, NIGHT, SHADE), BLACK, 8),
    (blend(BLUSH, NIGHT, SHADE), blend(RED, NIGHT, SHADE), 12),
)


def _swatch() -> Image.Image:
    shades = dict.fromkeys(
        blend(start, end, step / steps)
        for start, end, steps in _BLENDS
        for step in range(steps + 1)
    )
    swatch = Image.new("P", (1, 1))
    swatch.putpalette([channel for shade in shades for channel in shade])
    return swatch


_SWATCH = _swatch()
PALETTE = bytes(_SWATCH.getpalette() or ())
_SWATCH_LOCK = threading.Lock()  # Pillow fills a look-up table inside it with the GIL released.


def indexed(image: Image.Image) -> Image.Image:
    """An RGB image in the shared palette."""
    with _SWATCH_LOCK:
        return image.quantize(palette=_SWATCH, dither=Image.Dither.NONE)
