"""The demo's page in a real browser, at a phone's width: these tests run its scripts."""

import asyncio

import discord
import pytest
from playwright.async_api import expect


async def add_greet_command(site):
    """A command with a user option, whose answer has a user select and a link to the channel."""

    @site.env.bot.tree.command(description="Greet someone")
    async def greet(interaction, player: discord.User):
        who = discord.ui.UserSelect(placeholder="Who else?")
        url = f"https://discord.com/channels/{site.env.server.id}/{site.env.channel.id}"
        view = discord.ui.View().add_item(who).add_item(discord.ui.Button(label="Table", url=url))
        await interaction.response.send_message(f"Hello {player.name}", view=view)

    await site.env.as_bot(site.env.bot.tree.sync())


async def test_a_visitor_presses_types_and_reloads(site, page):
    await add_greet_command(site)
    # Should the page ever let a link through, the browser still goes nowhere else.
    await page.context.route(lambda url: not url.startswith(site.url), lambda route: route.abort())
    await page.goto(site.url)
    channel, dm = (page.frame_locator(f'[title="Player 1: {name}"]') for name in ("channel", "dm"))

    async def send(pane, line):
        await pane.locator("#channel-composer-input").fill(line)
        await page.keyboard.press("Enter")

    # The menu adds a guest, who signs up once the command in the tip has opened a night.
    add_computer = channel.get_by_role("button", name="Add computer")
    await expect(add_computer).to_be_visible()
    await page.get_by_label("Guests").select_option("1")
    await page.get_by_role("button", name="/kings-night new").click()
    await expect(channel.locator("#channel-timeline")).to_contain_text("Guest 1")

    # A press keeps the focus, although its message is redrawn.
    await add_computer.press("Enter")
    await expect(channel.locator("#channel-timeline")).to_contain_text("Computer (easy)")
    await expect(add_computer).to_be_focused()

    # Options have their descriptions, and a bad line stays to be corrected.
    await send(channel, "/kings new")
    await expect(channel.get_by_role("option").first).to_contain_text("preset")
    await page.keyboard.type("sped:true\n")
    await expect(channel.locator("#command-problem")).to_contain_text("no option “sped”")
    await expect(channel.locator("#channel-composer-input")).to_have_value("/kings new sped:true")

    # A whole line runs, and the page and the focus follow the game to the DM.
    await send(channel, "/kings start")
    await expect(dm.get_by_role("button", name="Draw")).to_be_visible()
    await expect(dm.locator("#channel-timeline:focus-within")).to_be_visible()

    await send(dm, "/greet Player 2")
    await expect(dm.get_by_text("Hello Player 2")).to_be_visible()
    await dm.get_by_text("Who else?").click()
    events = asyncio.Queue()

    def keep_picks(kind, event):  # The table and the guest make events of their own meanwhile.
        if kind == "INTERACTION_CREATE" and "values" in event["data"]:
            events.put_nowait(event)

    site.env.backend.subscribers.append(keep_picks)
    await dm.get_by_role("option", name="Player 2").click()
    picked = await asyncio.wait_for(events.get(), 30)
    assert list(picked["data"]["resolved"]["users"]) == [str(site.people[1].id)]
    await dm.get_by_role("link", name="Table").click()
    await expect(page.locator('[title="Player 1: channel"]')).to_be_visible()

    await page.get_by_role("button", name="Player 2").click()
    await page.get_by_role("button", name="Your DM").click()
    await page.reload()
    await expect(page.locator("iframe:not([inert])")).to_have_attribute("title", "Player 2: dm")


@pytest.mark.parametrize(
    ("role", "name", "answer"),
    [("option", "Player 2", "@Player 2"), ("button", "Add computer", "Computer (easy)")],
)
async def test_a_pick_or_a_press_counts_while_a_menu_looks_up_its_people(
    site, page, role, name, answer
):
    lookups = asyncio.Queue()

    async def hold_lookups(route):
        if "browse_candidates" in route.request.post_data:
            lookups.put_nowait(route)
        else:
            await route.continue_()

    await page.route("**/api/action", hold_lookups)
    await page.goto(site.url)
    channel = page.frame_locator('[title="Player 1: channel"]')
    await channel.get_by_text("Invite someone…").click()
    lookup = await asyncio.wait_for(lookups.get(), 30)
    if role == "button":
        await page.keyboard.press("Escape")

    # Forced, since simcord marks a button as disabled meanwhile, which a visitor cannot see.
    await channel.get_by_role(role, name=name).click(force=True)
    await lookup.continue_()

    await expect(channel.locator("#channel-timeline")).to_contain_text(answer)


async def test_a_typed_channel_is_taken(site, page):
    await page.goto(site.url)
    channel = page.frame_locator('[title="Player 1: channel"]')
    await expect(channel.get_by_role("button", name="Add computer")).to_be_visible()
    line = "/kings-admin announce channel:#kings-corner"
    await channel.locator("#channel-composer-input").fill(line)
    await page.keyboard.press("Enter")
    await expect(channel.locator("#channel-timeline")).to_contain_text("the podiums go to")
