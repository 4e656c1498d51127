"""Deleting a feature takes its package, its cog, its tests and one line of app.py."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FEATURES = sorted(init.parent.name for init in ROOT.glob("bot/features/*/__init__.py"))
BUILT_ON = {"solo": ["ladder"]}
BUILT_ON |= {name: ["calendar"] for name in ("announcements", "nights", "puzzles")}
"""These go with the feature that they import."""
PLAY_A_TABLE = """
from click.testing import CliRunner

import bot.demo.site
from bot.cli import main
from tests.support.decks import QUICK
from tests.support.play import play_on, start_game


async def test_it(world, ann, bob):
    assert bot.__file__.startswith(__file__.removesuffix("tests/test_it.py"))
    assert "replay" in CliRunner().invoke(main, ["--help"]).output
    await start_game(world, ann, bob, deck=QUICK)
    await world.restart()
    await play_on(world, [ann, bob])
    assert "1 win in 1 game" in (await ann.slash("stats")).text
    assert "in a minute" in (await ann.slash("kings help")).text
    assert "This is your data" in (await bob.slash("kings-settings export")).text
    if "menu" in [command.name for command in world.bot.tree.get_command("kings").commands]:
        menu = (await ann.slash("kings menu")).message
        offered = {button.custom_id.split(":")[1] for button in menu.buttons}
        assert offered and offered <= set(world.bot._router._routes)
    if {"learn-move", "solo"} <= set(world.bot._router._routes):
        lesson = (await ann.slash("kings learn")).message
        (first_game,) = (await ann.click_id("k1:learn-move:5:0:draw", lesson)).message.labels
        assert "dealt" in (await ann.click(first_game)).text
    await bob.slash("kings-settings forget")
    assert "You are forgotten" in (await bob.click("Yes, forget me")).text
"""


@pytest.mark.parametrize("feature", FEATURES)
def test_the_bot_plays_a_table_without_it(feature, tmp_path):
    left_out = shutil.ignore_patterns("__pycache__", "test_*.py")
    for folder in ("bot", "cogs", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=left_out)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for each in (feature, *BUILT_ON.get(feature, ())):
        shutil.rmtree(tmp_path / "bot/features" / each)
        shutil.rmtree(tmp_path / "tests/features" / each)
        (tmp_path / f"cogs/{each}.py").unlink()
        app = (tmp_path / "bot/app.py").read_text("utf-8").splitlines(keepends=True)
        (line,) = [line for line in app if f"cogs.{each}" in line]
        (tmp_path / "bot/app.py").write_text("".join(app).replace(line, ""), "utf-8")
    (tmp_path / "tests/test_it.py").write_text(PLAY_A_TABLE, "utf-8")

    command = [sys.executable, "-m", "pytest", "-q", "tests/test_it.py"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
