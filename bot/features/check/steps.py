"""One run of the check: each step in turn, timed, and skipped if one that it needs has failed."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import cast

import discord
from discord.ext import commands

from bot.features.check import samples
from bot.features.check.causes import broken, explain, require_permissions
from bot.features.check.messages import Sample, Samples
from bot.features.check.rules import Finding, Outcome, Step, shapes
from bot.features.check.sentences import AFTER_FAILURE, NO_THREADS_HERE, Cause, Cure
from bot.text.language import use_language
from bot.ui.actions.threads import FOR_A_THREAD, make_thread, thread_parent
from bot.ui.calls import Call
from bot.ui.permissions import missing
from bot.ui.translator import sync_at_next_start
from bot.ui.trouble import FAILURES

_WAITS_FOR_JOINING = (0, 1, 2)
"""Seconds before each look, as Discord may add someone a moment after their mention."""
_COMMANDS_NAMED = 5


class Check:
    def __init__(self, call: Call) -> None:
        self.findings: dict[Step, Finding] = {}
        self.thread: discord.Thread | None = None
        """Set for as long as there is one."""
        self._call, self._interaction = call, call.interaction
        self._samples = Samples(call)

    def passed(self, step: Step) -> bool:
        found = self.findings.get(step)
        return found is not None and found.outcome in (Outcome.PASSED, Outcome.UNSEEN)

    async def try_messages(self) -> None:
        board = self._samples.in_channel(self._interaction.channel_id)
        answer, dm, show = self._samples.as_answer(), self._samples.in_dm(), self._samples.show
        await self._try(Step.BOARD, lambda: self._show_board(board, 1))
        await self._try(Step.TOKEN_EDIT, lambda: self._edit_twice(answer))
        await self._try(Step.GIF, lambda: show(answer, samples.moving_picture(3)))
        follow_up = partial(self._samples.follow_up, samples.words(1), samples.words(2))
        await self._try(Step.FOLLOW_UP, follow_up)
        await self._try(Step.DM, lambda: show(dm, samples.hand(1)))
        await self._try(Step.NONCE, self._send_twice, after=Step.BOARD)
        # Not straight after the sending, which apps are known to show in the wrong order.
        await self._try(Step.BOARD_EDIT, lambda: self._show_board(board, 2), after=Step.BOARD)
        await self._try(Step.DM_EDIT, lambda: show(dm, samples.hand(2)), after=Step.DM)
        await self._try(Step.COMMANDS, self._compare_commands)
        await self._try(Step.REMOVAL, self._samples.remove_all)

    async def try_thread(self) -> None:
        if (parent := thread_parent(self._call)) is None:
            skipped = Finding(Outcome.SKIPPED, cause=NO_THREADS_HERE)
            self.findings |= dict.fromkeys((Step.THREAD, Step.JOIN, Step.ARCHIVE), skipped)
            return
        await self._try(Step.THREAD, partial(self._make_thread, parent))
        thread = cast(discord.Thread, self.thread)
        await self._try(Step.JOIN, partial(self._join, thread), after=Step.THREAD)
        await self._try(Step.REMOVAL, self._samples.remove_all)
        await self._try(Step.ARCHIVE, partial(self._archive, thread), after=Step.THREAD)
        if self.thread:
            await self._clear_away(parent, thread)

    async def _try(
        self, step: Step, work: Callable[[], Awaitable[Outcome]], after: Step | None = None
    ) -> None:
        """A step that is tried again adds to its time, and keeps its first failure."""
        if after and not self.passed(after):
            self.findings[step] = Finding(Outcome.SKIPPED, cause=AFTER_FAILURE)
            return
        now, earlier = self._call.services.tables.clock.steady, self.findings.get(step)
        began = now() - (earlier.seconds if earlier else 0)
        try:
            found = Finding(await work(), now() - began)
        except Exception as error:
            why = explain(error)
            found = Finding(Outcome.FAILED, now() - began, why.cause, why.cure)
        if not earlier or self.passed(step):
            self.findings[step] = found

    async def _show_board(self, board: Sample, number: int) -> Outcome:
        # Without Embed Links, Discord drops the embed and reports no error.
        require_permissions(missing(self._interaction.app_permissions, self._interaction.channel))
        with use_language(self._call.public_locale):
            page = samples.board(number)
        return await self._samples.show(board, page)

    async def _edit_twice(self, answer: Sample) -> Outcome:
        """The second picture must take the place of the first."""
        await self._samples.show(answer, samples.board(1))
        return await self._samples.show(answer, samples.board(2))

    async def _send_twice(self) -> Outcome:
        """As after a crash, when the bot cannot know that the first got through."""
        first, again = (self._samples.in_channel(self._interaction.channel_id) for _ in range(2))
        again.to = first.to
        with use_language(self._call.public_locale):
            page = samples.words(3)
        for sample in (first, again):
            await self._samples.put(sample, page)
        if first.message.posted.message_id != again.message.posted.message_id:
            raise broken(Cause.POSTED_TWICE)
        return Outcome.PASSED

    async def _compare_commands(self) -> Outcome:
        bot = cast(commands.Bot, self._interaction.client)
        ours = shapes(command.to_dict(bot.tree) for command in bot.tree.get_commands())
        await self._samples.wait_for_turn()
        theirs = shapes(await bot.http.get_global_commands(self._interaction.application_id))
        if ours == theirs:
            return Outcome.PASSED
        await sync_at_next_start(self._call.services.database)
        if not (wrong := [f"`{name}`" for name in ours if ours[name] != theirs.get(name)]):
            raise broken(Cause.COMMANDS_EXTRA, Cure.RESTART)
        wrong[_COMMANDS_NAMED:] = ["…"] if wrong[_COMMANDS_NAMED:] else []
        raise broken(Cause.COMMANDS_DIFFER, Cure.RESTART, commands=", ".join(wrong))

    async def _make_thread(self, parent: discord.TextChannel) -> Outcome:
        granted = self._interaction.app_permissions
        require_permissions([flag for flag in FOR_A_THREAD if not getattr(granted, flag)])
        self.thread = await make_thread(self._call, parent, "/kings-admin check")
        return Outcome.PASSED

    async def _join(self, thread: discord.Thread) -> Outcome:
        """Games bring players in with a silent mention, since adding them would notify them."""
        with use_language(self._call.public_locale):
            page = samples.mention(self._call.user_id)
        await self._samples.put(self._samples.in_channel(thread.id), page)
        for seconds in _WAITS_FOR_JOINING:
            await asyncio.sleep(seconds)
            await self._samples.wait_for_turn()
            with suppress(discord.NotFound):
                await thread.fetch_member(self._call.user_id)
                return Outcome.PASSED
        raise broken(Cause.NOT_JOINED)

    async def _archive(self, thread: discord.Thread) -> Outcome:
        await self._samples.wait_for_turn()
        if not (await thread.edit(archived=True)).archived:
            raise broken(Cause.NO_EFFECT)
        return Outcome.PASSED

    async def _clear_away(self, parent: discord.TextChannel, thread: discord.Thread) -> None:
        """Games do neither of these, so a refusal is no failure."""
        if self._interaction.app_permissions.manage_threads:
            with suppress(*FAILURES):
                await self._samples.wait_for_turn()
                await thread.delete()
                self.thread = None
        with suppress(*FAILURES):
            notice_id = await self._find_notice(parent, thread)
            await self._samples.wait_for_turn()
            await parent.get_partial_message(notice_id).delete()

    async def _find_notice(self, parent: discord.TextChannel, thread: discord.Thread) -> int:
        """Discord posts one for a new thread. It is said to have the thread's id."""
        if self._interaction.app_permissions.read_message_history:
            await self._samples.wait_for_turn()
            async for message in parent.history(limit=10, after=discord.Object(thread.id - 1)):
                ours = (message.author.id, message.content) == (thread.owner_id, thread.name)
                if ours and message.type == discord.MessageType.thread_created:
                    return message.id
        return thread.id
