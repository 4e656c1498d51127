"""What Discord's command picker says about these commands. Each is at most 100 characters."""

LEADERBOARD = "Rank this server's players"
LEADERBOARD_OPTIONS = {
    "by": "What to rank by; wins if left out",
    "season": "This season, an earlier one, or all time",
    "against": "Games against people, or against one level of computer",
    "scoring": "Which scoring the average penalty is for; the most played if left out",
}
STATS = "Show a player's record, streaks and rating"
HISTORY = "Step through a player's past rounds, or download them"
PLAYER = "Whose; yours if left out"

SETTINGS_GROUP = "Your preferences, and your data"
SETTINGS = {
    "preferences": "Show or change where your hand goes, and whether it has pictures",
    "export": "Download everything that is kept about you",
    "forget": "Erase your id and names, in every server; asks first",
}
PREFERENCE_OPTIONS = {
    "hands": "Where your hand is shown",
    "pictures": "False for text only, which suits a screen reader",
}

ADMIN_GROUP = "Run Kings in the Corner in this server"
ADMIN = {
    "defaults": "Show or change the house rules and pace that new tables start with",
    "season": "Start a new season, keeping the old one's standings; asks first",
    "status": "Show uptime, latency, this server's tables and any missing permission",
    "end": "End a table unscored, and free its channel",
}
TABLE = "Its number, from /kings-admin status; this channel's table if left out"
SERVERS_ONLY = "That belongs to a server, so use it in one of the server's channels."
