"""Writes a GIF a frame at a time. Pillow's `save` would hold every frame whole until the last."""

from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops

Frame = tuple[Image.Image, int]
"""An image in the shared palette, and its milliseconds."""

_UNCHANGED = 255
"""The transparent index, which is beyond the end of the shared palette."""
_KEEP_LAST_FRAME = 1
_WHERE_ZERO = [255] + [0] * 255


def looping_gif(frames: Iterable[Frame]) -> bytes:
    """Each frame stores only the pixels that differ from the one before."""
    parts: list[bytes] = []
    last = None
    for image, milliseconds in frames:
        if last is None:
            parts += _header(image)
            part, corner = image, (0, 0)
        else:
            part, corner = _changes(last, image)
        parts += GifImagePlugin.getdata(
            part, corner, duration=milliseconds, transparency=_UNCHANGED, disposal=_KEEP_LAST_FRAME
        )
        last = image
    return b"".join([*parts, b";"])


def _header(first: Image.Image) -> list[bytes]:
    padded = first.copy()
    padded.putpalette(bytes(first.getpalette() or ()).ljust(3 * 256, b"\0"))
    return GifImagePlugin.getheader(padded, info={"loop": 0, "optimize": False})[0]


def _changes(last: Image.Image, image: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    difference = ImageChops.subtract_modulo(image, last)
    box = difference.getbbox() or (0, 0, 1, 1)
    part = image.crop(box)
    same = Image.frombytes("L", part.size, difference.crop(box).tobytes()).point(_WHERE_ZERO)
    part.paste(_UNCHANGED, mask=same)
    return part, box[:2]
