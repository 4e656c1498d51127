"""What to do about a request that failed. No permanent failure is tried twice in the same way."""

from bot.ui.publishing.display import Kind, Slot
from bot.ui.publishing.steps import Step
from bot.ui.trouble import Trouble

_UNTIL_THEY_ACT = 1e12
DM_RETRY_SECONDS = 600
_LONGEST_BACKOFF = 300
_TRIES_IN_A_TURN = 8
_QUICK_TRIES = 50
_TRIES_FOR_A_CLOSED_TABLE = 300
"""About a day's worth."""
_MOST_FRESH_STARTS = 3


def recover(slot: Slot, step: Step, trouble: Trouble, now: float) -> None:
    """Change the slot so that its next step is a later try, another way, or none."""
    table = slot.display.table
    hopeless = table.closure and slot.failures > _TRIES_FOR_A_CLOSED_TABLE
    may_start_afresh = slot.fresh_starts < _MOST_FRESH_STARTS
    if trouble == Trouble.PASSING and not hopeless:
        slot.failures += 1
        waits = [2 ** min(slot.failures, 10), _LONGEST_BACKOFF]
        if not table.closure and slot.failures <= _QUICK_TRIES:
            # The hand should arrive while there is still time to play it.
            waits.append(table.options.timing.turn // _TRIES_IN_A_TURN)
        slot.not_before = now + min(waits)
        slot.unsure |= step.sends
    elif step.tidying:
        del slot.posted.retiring[:1]
    elif trouble == Trouble.REJECTED and not slot.as_text:
        slot.as_text = True
    elif step.token:
        if slot.token is step.token:
            slot.token = None
        slot.pressed = True
    elif trouble == Trouble.REPOST and may_start_afresh:
        slot.fresh_starts += 1
        slot.repost()
    elif slot.in_channel:
        slot.display.shut_out = True
    elif trouble == Trouble.CHANNEL_GONE and may_start_afresh:
        slot.fresh_starts += 1
        slot.repost()
        slot.posted.retiring.clear()
        slot.dm_channel_id = 0  # Not None, which would fall back on the stored id.
    else:
        _close_dms(slot, now + DM_RETRY_SECONDS if trouble == Trouble.DMS_THROTTLED else None)


def _close_dms(slot: Slot, until: float | None) -> None:
    assert slot.kind == Kind.DM, "a popup is written only through a token"
    slot.display.shown.closed_dms[slot.player] = until or _UNTIL_THEY_ACT
    slot.repost()
    slot.posted.retiring.clear()
    slot.failures, slot.as_text = 0, False
