"""People do anything and Discord fails anyhow, and the bot stays right.

WHOLE_BOT_ACTIONS=20000 WHOLE_BOT_SEED=7 pytest -s tests/whole_bot/test_anything_goes.py
"""

import os

from tests.whole_bot.run import running

SEED = int(os.environ.get("WHOLE_BOT_SEED", "1"))
ACTIONS = int(os.environ.get("WHOLE_BOT_ACTIONS", "400"))
MOST_EXTRA_ACTIONS = 5000
"""Any change to the bot gives a seed another run, so it goes on until it has seen each ending."""


async def test_whatever_happens_the_bot_stays_right(errors):
    async with running(SEED, errors) as run:
        try:
            while run.actions < ACTIONS or run.tally.endings_missed:
                assert run.actions < ACTIONS + MOST_EXTRA_ACTIONS, (
                    f"No {run.tally.endings_missed} ended."
                )
                await run.act()
            await run.do_the_rest()
            await run.leave_alone()
        finally:
            print(run.report())
