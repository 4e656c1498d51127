"""`/kings help` keeps up with the commands that exist."""

import re

import pytest

from bot.text.guide import help_panel
from bot.text.language import language_names, use_language
from bot.ui.pages import Page


async def test_help_names_every_top_level_command_and_none_that_is_missing(world, ann):
    named = set(re.findall(r"`/([^`]+)`", (await ann.slash("kings help")).text))
    tree = world.bot.tree
    assert named <= {command.qualified_name for command in tree.walk_commands()}
    assert {name.split()[0] for name in named} == {each.name for each in tree.get_commands()}


@pytest.mark.parametrize("code", language_names())
def test_help_loses_no_line_as_plain_text(code):
    with use_language(code):
        panel = help_panel()
    text = Page(panel=panel).as_text().content
    assert all(section in text for _, section in panel.sections)
