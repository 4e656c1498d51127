"""Runs the check, and gets its answer to the admin even when part of Discord is failing."""

import logging
import platform
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib.metadata import version

from bot.features.check import sentences
from bot.features.check.rules import Outcome, Step
from bot.features.check.steps import Check
from bot.refusals import OneAtATime
from bot.text.language import use_language
from bot.text.panel import Panel, lines
from bot.ui.actions.threads import thread_parent
from bot.ui.caller import server_of
from bot.ui.calls import Call
from bot.ui.limits import Limit
from bot.ui.pages import GOLD, GREEN, GREY, Download, Page
from bot.ui.trouble import FAILURES

log = logging.getLogger(__name__)
CHECKS = Limit(3, 60)
_RUNNING = OneAtATime(sentences.ALREADY_RUNNING)
_PACKAGES = ("kings-corner", "discord.py", "aiohttp", "Pillow")


async def check(call: Call) -> None:
    with _RUNNING.of(server_of(call)):
        run = Check(call)
        with suppress(*FAILURES):  # Until there is an answer, a follow-up would take its place.
            await call.show(sentences.CHECKING())
        await run.try_messages()
        if thread_parent(call):
            so_far = sentences.report(run.findings, sentences.WAITING_FOR_THREAD())
            with suppress(*FAILURES):
                await call.show(Page(panel=so_far, colour=GREY))
        await run.try_thread()
        await _answer(call, run)


async def _answer(call: Call, run: Check) -> None:
    failed = any(found.outcome == Outcome.FAILED for found in run.findings.values())
    with use_language(None):
        text = _for_a_bug_report(_report(run))
    if failed:
        log.warning("A check found faults:\n%s", text)
    file = Download("kings-check.txt", text.encode())
    page = Page(panel=_report(run), colour=GOLD if failed else GREEN, download=file)
    ways: list[Callable[[Page], Awaitable[None]]] = [call.show]
    if run.passed(Step.FOLLOW_UP):
        ways.append(partial(_as_follow_up, call))
    if not run.passed(Step.TOKEN_EDIT):  # An edit may be accepted, and still change nothing.
        ways.reverse()
    for answer in (page, replace(page, download=None)):  # Uploads may be what is failing.
        for way in ways:
            with suppress(*FAILURES):
                return await way(answer)
    return await call.say(page.as_text().content)


async def _as_follow_up(call: Call, page: Page) -> None:
    await call.follow_up(page, None)
    with suppress(*FAILURES):
        await call.interaction.delete_original_response()


def _report(run: Check) -> Panel:
    return sentences.report(run.findings, sentences.THREAD_STAYS() if run.thread else "")


def _for_a_bug_report(report: Panel) -> str:
    versions = (
        *(f"{package} {version(package)}" for package in _PACKAGES),
        f"Python {platform.python_version()}",
        f"{platform.system()} {platform.machine()}",
    )
    parts = (report.title, report.body, *(lines(*each) for each in report.sections))
    return "\n\n".join((*parts, lines(*versions))).replace("**", "") + "\n"
