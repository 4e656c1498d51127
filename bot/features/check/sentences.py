"""The check's words: each line, what players would lose by its failing, causes and cures."""

from collections.abc import Mapping
from enum import Enum

from bot.features.check.rules import Finding, Outcome, Step
from bot.text.language import Phrase, _, ngettext
from bot.text.panel import Panel, inline, lines, sentences

_NAMES = {
    Step.BOARD: Phrase("A board with a picture"),
    Step.BOARD_EDIT: Phrase("An edit with the bot's token"),
    Step.TOKEN_EDIT: Phrase("An edit with an interaction's token"),
    Step.FOLLOW_UP: Phrase("A private follow-up"),
    Step.GIF: Phrase("A GIF"),
    Step.NONCE: Phrase("A repeated nonce"),
    Step.DM: Phrase("A DM"),
    Step.DM_EDIT: Phrase("An edit of a DM"),
    Step.THREAD: Phrase("A new thread"),
    Step.JOIN: Phrase("Joining the thread"),
    Step.ARCHIVE: Phrase("Archiving the thread"),
    Step.COMMANDS: Phrase("The registered commands"),
    Step.REMOVAL: Phrase("Removing the test messages"),
}
_LOSSES = {
    Step.BOARD: Phrase("Players would see no board here, or only part of one."),
    Step.BOARD_EDIT: Phrase("The board would fall behind the game."),
    Step.TOKEN_EDIT: Phrase("Players would not always see what their presses did."),
    Step.FOLLOW_UP: Phrase("Private answers would be lost, or seen by others."),
    Step.GIF: Phrase("Players would get no moving pictures."),
    Step.NONCE: Phrase("After a network failure, players could get a message twice."),
    Step.DM: Phrase("Players in your position would have to press **My hand** for their cards."),
    Step.DM_EDIT: Phrase("Hands in DMs would fall behind the game."),
    Step.THREAD: Phrase("No table could have a thread of its own here."),
    Step.JOIN: Phrase("Players would have to look for their table's thread."),
    Step.ARCHIVE: Phrase("Finished tables' threads would stay in the channel list."),
    Step.COMMANDS: Phrase("Some commands would be missing, or would fail."),
    Step.REMOVAL: Phrase("Old boards and calls to play would pile up."),
}
_MARKS = {Outcome.PASSED: "✅", Outcome.UNSEEN: "☑️", Outcome.FAILED: "❌", Outcome.SKIPPED: "➖"}

TEST_MESSAGE = Phrase("This is a test, not a game. I will remove it in a moment.")
CHECKING = Phrase("I am checking this channel and your DM.")
ALREADY_RUNNING = Phrase("A check is already running in this server. Try again when it is done.")
WAITING_FOR_THREAD = Phrase("Next is the thread. Discord can take a few minutes to make one.")
THREAD_STAYS = Phrase("The empty thread stays, as deleting one takes **Manage Threads**.")
AFTER_FAILURE = Phrase("It was not tried, as it needs a step that failed.")
NO_THREADS_HERE = Phrase("It was not tried, as I make threads only in text channels.")


class Cause(Enum):
    REFUSED = Phrase("Discord refused it ({error}).")
    UNREACHABLE = Phrase("Discord failed, or could not be reached ({error}).")
    SHUT_OUT = Phrase("I am not allowed to do that here ({error}).")
    LACKING = Phrase("I lack {permissions} here.")
    DMS_CLOSED = Phrase("Your DMs are closed to me ({error}).")
    FILTERED = Phrase("A filter or a limit on this server blocked it ({error}).")
    OWN_FAULT = Phrase("Something went wrong in the bot. Its log has the code `{code}`.")
    WRONG_WORDS = Phrase("Discord accepted it, but the message does not show the new text.")
    NO_PICTURE = Phrase("Discord accepted it, but the message has no picture.")
    OLD_PICTURE = Phrase("Discord accepted it, but the message still has the old picture.")
    NO_BUTTONS = Phrase("Discord accepted it, but the message lacks its buttons.")
    NOT_PRIVATE = Phrase("Discord showed the message to the whole channel.")
    POSTED_TWICE = Phrase("Discord posted the same message twice.")
    NOT_JOINED = Phrase("Mentioning you did not add you to the thread.")
    NO_EFFECT = Phrase("Discord accepted it, but nothing changed.")
    COMMANDS_DIFFER = Phrase("Discord lacks these commands, or has other versions: {commands}.")
    COMMANDS_EXTRA = Phrase("Discord lists commands that I do not have.")


class Cure(Enum):
    REPORT = Phrase("Send the attached file with a bug report.")
    WAIT = Phrase("Check again in ten minutes. If it goes on, tell whoever hosts the bot.")
    ALLOW = Phrase("Allow that for my role in this channel's permissions.")
    LET_IN = Phrase("`/kings-admin status` here says what I need.")
    OPEN_DMS = Phrase("Allow direct messages in this server's Privacy Settings, and unblock me.")
    FILTER = Phrase("Look at the server's AutoMod and safety settings, and at its open threads.")
    RESTART = Phrase(
        "Have the bot restarted, and it registers them again. "
        "No other program may use its application."
    )


def report(findings: Mapping[Step, Finding], note: str = "") -> Panel:
    ordered = [(step, findings[step]) for step in Step if step in findings]
    failures = tuple(
        (f"{_MARKS[found.outcome]} {_NAMES[step]()}", _explanation(step, found))
        for step, found in ordered
        if found.outcome == Outcome.FAILED
    )
    body = lines(*(_line(step, found) for step, found in ordered), note)
    return Panel(_verdict(findings, len(failures)), body, failures)


def _verdict(findings: Mapping[Step, Finding], failures: int) -> str:
    if len(findings) < len(Step):
        return CHECKING()
    if failures:
        return ngettext("{count} check failed.", "{count} checks failed.", failures)
    return _("No check failed.")


def _line(step: Step, found: Finding) -> str:
    name = f"{_MARKS[found.outcome]} {_NAMES[step]()}"
    if found.outcome == Outcome.SKIPPED:
        return inline(name, found.cause() if found.cause else None)
    took = _("{milliseconds} ms", milliseconds=round(found.seconds * 1000))
    unseen = _("Reading it back takes **Read Message History**.")
    return inline(name, took, unseen if found.outcome == Outcome.UNSEEN else None)


def _explanation(step: Step, found: Finding) -> str:
    cure = found.cure or Cure.REPORT.value
    return lines(sentences(found.cause() if found.cause else None, cure()), _LOSSES[step]())
