import random
import shutil
import socket

import pytest
from playwright.async_api import async_playwright, expect

from bot.demo.site import open_demo

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
expect.set_options(timeout=30_000)


@pytest.fixture
async def site(errors):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with open_demo(listener) as site:
            # With these deals the host moves first. A computer that does can go out at once.
            site.env.bot.services.tables.rng = random.Random(1)
            yield site


@pytest.fixture
async def page():
    if BROWSER is None:
        pytest.skip("no Chromium or Chrome on PATH")
    failures = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=BROWSER)
        page = await browser.new_page(viewport={"width": 390, "height": 720})
        page.on("pageerror", lambda error: failures.append(error))
        yield page
        await browser.close()
    assert not failures
