"""What any message tries when Discord fails a request. No lasting failure is tried twice alike."""

from bot.ui.publishing.message import Message
from bot.ui.publishing.requests import Edit, Request, Send, Tidy, is_answer
from bot.ui.trouble import Trouble


def recover(
    message: Message, request: Request, trouble: Trouble, now: float, wait: float | None
) -> bool:
    """Choose a try after `wait` seconds, or another way. False if there is none: the channel or
    the DM is closed to us. With no `wait`, even passing trouble is taken to last."""
    if trouble == Trouble.PASSING and wait is not None:
        sending, answering = isinstance(request, Send), is_answer(message, request)
        message.back_off(now + wait, maybe_sent=sending, answering=answering)
    elif isinstance(request, Tidy) and request.token and trouble == Trouble.TOKEN_DEAD:
        message.drop_dead_token(request.token)
    elif isinstance(request, Tidy):
        message.mark_tidied(request.old)
    elif trouble == Trouble.REJECTED and not message.as_text:
        message.fall_back_to_text(now)
    elif isinstance(request, Edit) and request.token:
        message.drop_dead_token(request.token)
    elif trouble == Trouble.REPOST and message.may_start_afresh:
        message.start_afresh()
    elif trouble == Trouble.CHANNEL_GONE and message.may_start_afresh and not message.in_channel:
        message.start_afresh(in_new_dm=True)
    else:
        return False
    return True
