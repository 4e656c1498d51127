"""Previous and Next."""

from collections.abc import Callable

from bot.text import labels
from bot.ui.controls import Button, Row


def paging_rows(link: Callable[[int], str], number: int, pages: int) -> tuple[Row, ...]:
    """No row for a single page. `link` gives the id of the control that opens a page."""
    previous = Button(labels.PREVIOUS, link(number - 1), disabled=number == 0)
    onward = Button(labels.NEXT, link(number + 1), disabled=number + 1 == pages)
    return ((previous, onward),) if pages > 1 else ()
