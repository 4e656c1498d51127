"""`/kings-admin export`: the server's standings and results as CSV files."""

from collections.abc import AsyncIterator

from bot.refusals import OneAtATime
from bot.text.language import Phrase, _
from bot.text.league.spreadsheets import RESULTS, STANDINGS, Cells, Spreadsheet
from bot.ui.caller import server_of
from bot.ui.calls import Call
from bot.ui.pages import Download, Page

_EXPORTING = OneAtATime(Phrase("An export of this server is under way. Try again when it is done."))
_LARGEST_FILE = 8 * 2**20
"""Under every server's upload limit, and small enough to hold in memory."""


async def export(call: Call) -> None:
    guild_id, exports = server_of(call), call.services.exports
    sheet = Spreadsheet(guild_id, call.interaction.locale.value)
    most_bytes = min(_LARGEST_FILE, call.interaction.filesize_limit)
    standings = (sheet.standing(*row) async for row in exports.standings(guild_id))

    async def results() -> AsyncIterator[Cells]:
        async for match, people in exports.matches(guild_id):
            for cells in sheet.seats(match, people):
                yield cells

    with _EXPORTING.of(guild_id):
        for name, about, columns, rows in (
            ("standings", _("Every leaderboard of this server."), STANDINGS, standings),
            ("results", _("One row for each seat of each match."), RESULTS, results()),
        ):
            part = 0
            async for data in sheet.files(columns, rows, most_bytes):
                part += 1
                suffix = f"-{part}" if part > 1 else ""
                text = _("Part {number}.", number=part) if part > 1 else about
                await call.say(Page(text, download=Download(f"kings-{name}{suffix}.csv", data)))
