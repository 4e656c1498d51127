"""The one place where an exception becomes something to tell the player."""

import logging
import secrets

import aiohttp

from bot.engine.legality import IllegalMove
from bot.engine.moves import NotationError
from bot.players.thinker import CoachBusy
from bot.refusals import Refusal, Refused
from bot.storage.database import StorageError
from bot.text import refusals
from bot.text.illegal import why_illegal
from bot.ui.calls import Call
from bot.ui.trouble import FAILURES, Trouble, describe, diagnose

log = logging.getLogger(__name__)


async def present_error(call: Call, error: Exception) -> None:
    if isinstance(error, FAILURES) and not _is_local(error):
        log.warning("table=%s an answer was not delivered: %s", call.table_id, describe(error))
        if diagnose(error) == Trouble.TOKEN_DEAD:
            return
        text = refusals.not_delivered()
    else:
        text = _explain(call, error)
    try:
        await call.say(text)
    except FAILURES as failure:
        log.warning("table=%s a refusal was not delivered: %s", call.table_id, describe(failure))


def soften_lost_suggestions(record: logging.LogRecord) -> bool:
    """A filter for the command tree's log. discord.py sends autocomplete's answer itself, and
    logs a traceback if that fails, as it does whenever the answer is three seconds late."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, FAILURES) and not _is_local(error):
        log.warning("suggestions were not delivered: %s", describe(error))
        return False
    return True


def _is_local(error: Exception) -> bool:
    """A failed request may be an `OSError`, but so is a font that cannot be read."""
    network = aiohttp.ClientError | ConnectionError | TimeoutError
    return isinstance(error, OSError) and not isinstance(error, network)


def _explain(call: Call, error: Exception) -> str:
    match error:
        case Refused():
            return error.explain()
        case NotationError():  # Only a control's id is read as strict notation.
            return Refusal.RETIRED_CONTROL()
        case IllegalMove():
            return why_illegal(error)
        case CoachBusy():
            return Refusal.COACH_BUSY()
    incident = secrets.token_hex(4)
    log.error("table=%s incident=%s", call.table_id, incident, exc_info=error)
    if isinstance(error, StorageError) and error.cause:
        return refusals.not_saved(error.cause, incident)
    return refusals.went_wrong(incident)
