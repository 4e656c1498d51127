"""Turns whatever stopped a step into a cause and a cure. Neither quotes Discord's own words."""

import logging
import secrets
from collections.abc import Sequence
from functools import partial

from bot.features.check.rules import Broken
from bot.features.check.sentences import Cause, Cure
from bot.text.refusals import permission_names
from bot.ui.actions.threads import TOO_MANY_THREADS
from bot.ui.trouble import FAILURES, Trouble, describe, diagnose

log = logging.getLogger(__name__)
_MISSING_PERMISSIONS = 50013
_FILTERED = (20009, 20031, 200000, 200001, 400001, TOO_MANY_THREADS)
"""Explicit content, forbidden words, AutoMod's two codes, and a limit on uploads."""
_LONGEST_ERROR = 120


def broken(cause: Cause, cure: Cure | None = None, **fields: object) -> Broken:
    return Broken(partial(cause.value, **fields), cure.value if cure else None)


def require_permissions(lacking: Sequence[str]) -> None:
    if lacking:
        cause = Cause.LACKING.value
        raise Broken(lambda: cause(permissions=permission_names(lacking)), Cure.ALLOW.value)


def explain(error: Exception) -> Broken:
    if isinstance(error, Broken):
        return error
    if not isinstance(error, FAILURES):
        incident = secrets.token_hex(4)
        log.error("incident=%s", incident, exc_info=error)
        return broken(Cause.OWN_FAULT, code=incident)
    trouble, code = diagnose(error), getattr(error, "code", None)
    because = partial(broken, error=f"`{describe(error)[:_LONGEST_ERROR]}`")
    if trouble == Trouble.PASSING:
        return because(Cause.UNREACHABLE, Cure.WAIT)
    if trouble == Trouble.DMS_THROTTLED:
        return because(Cause.REFUSED, Cure.WAIT)
    if trouble == Trouble.DMS_CLOSED:
        return because(Cause.DMS_CLOSED, Cure.OPEN_DMS)
    if trouble == Trouble.SHUT_OUT or code == _MISSING_PERMISSIONS:
        return because(Cause.SHUT_OUT, Cure.LET_IN)
    return because(Cause.FILTERED, Cure.FILTER) if code in _FILTERED else because(Cause.REFUSED)
