"""The board that adds up a season's night points."""

from bot.features.nights import sql
from bot.results.standings import ROWS_PER_PAGE, page_count
from bot.storage.database import Database
from bot.storage.people import find_person, people_by_key
from bot.text.language import Phrase, _, ngettext
from bot.text.names import escaped_names
from bot.text.panel import inline, lines
from bot.ui.screens.additions import BoardRows

NAME = Phrase("Night points")


async def read(
    database: Database, guild_id: int, season: int, number: int, viewer_id: int
) -> BoardRows:
    async with database.snapshot() as session:
        ranked = await sql.season_points(session, guild_id, season)
        viewer = await find_person(session, viewer_id)
        pages = page_count(len(ranked), ROWS_PER_PAGE)
        number = min(number, pages - 1)
        shown = ranked[number * ROWS_PER_PAGE : (number + 1) * ROWS_PER_PAGE]
        own = [row for row in ranked if viewer and row.player == viewer.key]
        people = await people_by_key(session, (row.player for row in (*shown, *own)))
    if not ranked:
        how = _("A game night's points are added here when it is over, unless it was friendly.")
        return BoardRows(how, "", 0, 1)
    names = escaped_names(people.values(), guild_id)
    rows = [_row(row, names[row.player], own=row in own) for row in shown]
    rows += [lines("…", _row(row, names[row.player], own=True)) for row in own if row not in shown]
    footer = ngettext(
        "Page {page} of {pages}, {count} player.",
        "Page {page} of {pages}, {count} players.",
        len(ranked),
        page=number + 1,
        pages=pages,
    )
    return BoardRows(lines(*rows), footer, number, pages)


def _row(row: sql.SeasonPoints, name: str, *, own: bool) -> str:
    points = ngettext("{count} point", "{count} points", row.points)
    titles = ngettext("🏆 {count} title", "🏆 {count} titles", row.titles) if row.titles else None
    return lines(
        inline(f"**{row.rank}. {name}**", f"**{points}**") + (" ◂" if own else ""),
        inline(ngettext("{count} night", "{count} nights", row.nights), titles),
    )
