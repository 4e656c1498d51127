"""What the announcement channel reads, and what its admin is told about it."""

from collections.abc import Sequence

from bot.features.announcements.rules import Announcements
from bot.league.standings import LeaderboardPage
from bot.results.standings import Measure, Standing
from bot.text.language import Phrase, _, ngettext
from bot.text.league.leaderboard import with_dates
from bot.text.names import escaped_names
from bot.text.panel import Panel, inline, lines
from bot.text.refusals import permission_names

LOBBY_OPENED = Phrase("A table is open in {channel}.")
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def medallists(final: LeaderboardPage) -> list[Standing]:
    return [row for row in final.ranking.rows if row.rank in _MEDALS and row.wins]


def podium(final: LeaderboardPage, guild_id: int) -> Panel:
    names = escaped_names(final.people.values(), guild_id)
    by_rating = final.leaderboard.by == Measure.RATING
    rows = (
        inline(
            f"{_MEDALS[row.rank]} **{names[row.player]}**",
            _("rating {rating}", rating=row.rating)
            if by_rating
            else ngettext("{count} win", "{count} wins", row.wins),
            ngettext("{count} game", "{count} games", row.ranked_games),
        )
        for row in medallists(final)
    )
    title = _("The podium of season {season}", season=final.leaderboard.season)
    return Panel(with_dates(title, final), lines(*rows))


def measure_line(measure: Measure) -> str:
    if measure == Measure.RATING:
        return _("The leaderboard and the podium go by rating.")
    return _("The leaderboard and the podium go by wins.")


def settings_line(state: Announcements) -> str:
    if state.channel_id is None:
        return _("Announcements are off. Pick a `channel` for the leaderboard and the podiums.")
    channel, role = f"<#{state.channel_id}>", f"<@&{state.role_id}>"
    return lines(
        _("The leaderboard and the podiums go to {channel}.", channel=channel),
        measure_line(state.measure),
        _(
            "I ping {role} there when a table or a night opens, at most once an hour.",
            role=role,
        )
        if state.role_id
        else _("No role is pinged."),
    )


def cannot_post(channel: str, flags: Sequence[str]) -> str:
    return _("{channel} lacks {permissions}.", channel=channel, permissions=permission_names(flags))


def cannot_ping(role: str) -> str:
    return _(
        "I cannot ping {role}. In Server Settings → Roles, turn on "
        "**Allow anyone to @mention this role**.",
        role=role,
    )
