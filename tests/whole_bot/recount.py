"""Works out the standings, penalties and ratings again from the results, a match at a time."""

import json
from collections import Counter, defaultdict
from dataclasses import fields
from itertools import groupby

from bot.results.outcomes import SeatOutcome
from bot.results.ratings import rate
from bot.results.standings import ALL_TIME

_MATCHES = (
    "SELECT * FROM matches WHERE listed AND id NOT IN (SELECT match_id FROM voids) ORDER BY id"
)


def check_sums(database):
    games, penalties, skills = defaultdict(list), defaultdict(Counter), defaultdict(dict)
    for match in database.execute(_MATCHES).fetchall():
        query = "SELECT * FROM results WHERE match_id = ? ORDER BY seat"
        results = database.execute(query, (match["id"],)).fetchall()
        for result in results:
            for season in (
                (match["season"], ALL_TIME) if result["player"] and result["counted"] else ()
            ):
                key = (match["guild_id"], season, match["opponents"], result["player"])
                games[key].append(result)
                if rounds := match["rounds"] + (result["given_up"] is not None):
                    points = result["penalty"] + (result["given_up"] or 0)
                    scoring = json.loads(match["rules"])["scoring"]
                    penalties[*key, scoring].update(games=1, rounds=rounds, points=points)
        if match["rated"]:
            known = skills[match["guild_id"], match["season"]]
            known |= rate([_seat(result) for result in results], known)

    board = ("guild_id", "season", "opponents", "player")
    _compare(database, "standings", board, {key: _standing(each) for key, each in games.items()})
    _compare(database, "penalties", (*board, "scoring"), penalties)
    if not database.execute("SELECT 1 FROM stale_ratings").fetchall():
        ratings = {
            (*season, player): {
                name: getattr(skill, name) for name in ("mu", "sigma", "shown", "games")
            }
            for season, known in skills.items()
            for player, skill in known.items()
        }
        _compare(database, "ratings", ("guild_id", "season", "player"), ratings)


def _seat(result):
    columns = dict(result)
    return SeatOutcome(
        **{f.name: columns[f.name] for f in fields(SeatOutcome) if f.name in columns}
    )


def _standing(results):
    wins = [result["won"] for result in results]
    streaks = [sum(run) for _, run in groupby(wins)]
    return {
        "games": len(results),
        "wins": sum(wins),
        "forfeits": sum(result["forfeit"] for result in results),
        "streak": streaks[-1],
        "best_streak": max(streaks),
        "best_turn": max(result["best_turn"] for result in results),
    }


def _compare(database, table, key_columns, recount):
    rows = database.execute(f"SELECT * FROM {table}").fetchall()
    stored = {tuple(row[column] for column in key_columns): dict(row) for row in rows}
    # Someone who is forgotten loses their own record, though a match stays for its other players.
    forgotten = {id_ for (id_,) in database.execute("SELECT id FROM players WHERE user_id IS NULL")}
    for key in {*stored, *recount}:
        if not key[0] and key[key_columns.index("player")] in forgotten:
            continue
        kept, counted = stored.get(key), recount.get(key)
        same = kept and counted and counted.items() <= kept.items()
        assert same, f"The {table} have {kept} for {key}, where a recount gives {counted}."
