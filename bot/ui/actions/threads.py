"""A table in a new thread, when the channel is taken."""

import asyncio
from contextlib import suppress

import discord
from discord import ButtonStyle

from bot.engine.rules import VARIANTS
from bot.refusals import OneAtATime, Refusal, Refused
from bot.results.scope import Scope
from bot.tables import lobby
from bot.tables.model import Table
from bot.tables.options import TARGETS, Options
from bot.tables.places import InChannel, ThreadToCome
from bot.text.language import Phrase, _, use_language
from bot.text.lobby import seated_reply
from bot.text.names import clip, shown_names
from bot.text.panel import inline, lines
from bot.text.refusals import permission_names
from bot.ui.calls import Call
from bot.ui.components import Button
from bot.ui.pages import Page
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.screens.table_controls import OPEN_IN_THREAD, WrittenOptions
from bot.ui.trouble import FAILURES, Trouble, diagnose

FOR_A_THREAD = ("create_public_threads", "send_messages_in_threads")
_NOT_PERMITTED = (50001, 50013)
TOO_MANY_THREADS = 160006
_NAME_REFUSED = (20031, 50035, 200000, 200001)
"""Words that the server may not use, an invalid name, and AutoMod's two codes."""
_SECONDS_IN_SILENCE = 3.0
_WAITING = Phrase(
    "I am waiting for Discord to make the thread, which can take a few minutes. "
    "Your table opens as soon as it is there."
)
_OPENING = OneAtATime(_WAITING)


def offer_thread(call: Call, options: Options) -> Page:
    """The answer to `/kings new` in a channel that has a table."""
    taken = Refusal.CHANNEL_TAKEN()
    if thread_parent(call) is None:
        return Page(taken)
    granted = call.interaction.app_permissions
    if lacking := [flag for flag in FOR_A_THREAD if not getattr(granted, flag)]:
        cure = _(
            "I could open a thread for you if an admin gave me {permissions}.",
            permissions=permission_names(lacking),
        )
        return Page(lines(taken, cure))
    rules = options.rules
    variants = "".join(str(int(getattr(rules, flag))) for flag in VARIANTS)
    others = (options.target, options.pace, options.rated, options.refuses_full_lap)
    link = OPEN_IN_THREAD.id(WrittenOptions(rules.draw, rules.scoring, variants, *others))
    return Page(taken, rows=((Button(_("Open it in a new thread"), link, ButtonStyle.primary),),))


async def open_in_thread(call: Call, written: WrittenOptions) -> None:
    if written.target not in TARGETS:
        raise Refused(Refusal.RETIRED_CONTROL)
    choices = written._asdict()
    choices |= zip(VARIANTS, map("1".__eq__, choices.pop("variants")), strict=False)
    choices["refuses_full_lap"] = bool(written.refuses_full_lap)
    options, parent = Options().amended(**choices), thread_parent(call)
    if parent is None:
        raise Refused(Refusal.SERVERS_ONLY)
    people, tables, scope = call.services.people, call.services.tables, Scope(parent.guild.id)
    host = (await people.preferences(call.profile)).updated(call.profile)
    if (table := _opened_since_offer(call, options)) is None:
        with _OPENING.of(call.user_id):
            tables.require_room(lobby.new_table(ThreadToCome(parent.id), scope, options, [host]))
            name = shown_names([host], scope.guild_id)[host.key]
            place = InChannel((await _wait_for_thread(call, parent, name)).id)
            async with people.acting(call.profile) as host:
                table = await tables.open_lobby(lobby.new_table(place, scope, options, [host]))
    await call.show(seated_reply(table, host))


def _opened_since_offer(call: Call, options: Options) -> Table | None:
    """The lobby that a first tap on the same button opened. Ids of Discord's rise with time."""
    offer = call.interaction.message
    for table in call.services.tables.of_user(call.user_id):
        own = table.seat_of(call.user_id) == table.host and table.options == options
        if offer and own and (table.channel_id or 0) > offer.id and not table.under_way:
            return table
    return None


async def _wait_for_thread(call: Call, parent: discord.TextChannel, host: str) -> discord.Thread:
    """Discord's rate limit for threads can hold one up for minutes."""
    making = asyncio.create_task(make_thread(call, parent, host))
    await asyncio.wait([making], timeout=_SECONDS_IN_SILENCE)
    if not making.done():
        with suppress(*FAILURES):
            await call.show(_WAITING())
    try:
        return await making
    except FAILURES as error:
        raise Refused(_why_no_thread(error)) from None


async def make_thread(call: Call, parent: discord.TextChannel, host: str) -> discord.Thread:
    async def named(name: str) -> discord.Thread:
        await call.services.publisher.limiter.wait(Priority.HAND)
        return await parent.create_thread(name=name, type=discord.ChannelType.public_thread)

    with use_language(call.public_locale):
        plain = _("Kings in the Corner")
    try:
        return await named(clip(inline(plain, host), 100))
    except discord.HTTPException as error:
        if error.code not in _NAME_REFUSED:
            raise
    return await named(plain)


def _why_no_thread(error: Exception) -> str:
    code = getattr(error, "code", None)
    if diagnose(error) == Trouble.PASSING:
        return _("Discord is failing to make threads just now. Please try again in a moment.")
    if code in _NOT_PERMITTED:
        return _(
            "I could open a thread for you if an admin gave me {permissions}.",
            permissions=permission_names(FOR_A_THREAD),
        )
    if code == TOO_MANY_THREADS:
        return _("This server has as many open threads as Discord allows. Use another channel.")
    if code in _NAME_REFUSED:
        return _("This server's word filter refuses the thread's name. Use another channel.")
    return _("Discord refused to make a thread (error {code}). Use another channel.", code=code)


def thread_parent(call: Call) -> discord.TextChannel | None:
    channel = call.interaction.channel
    public_thread = isinstance(channel, discord.Thread) and not channel.is_private()
    parent = getattr(channel, "parent", None) if public_thread else channel
    return parent if isinstance(parent, discord.TextChannel) and not parent.is_news() else None
