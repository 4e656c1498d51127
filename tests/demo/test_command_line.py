"""A slash command typed as one line runs as it was meant, or says what is wrong with it."""

import pytest

from bot.demo.command_line import CommandLineError, read_command


@pytest.fixture
def read(world, ann):
    def as_typed_by(line, person=ann):
        commands = world.env.backend.visible_commands(
            user_id=person.id, channel_id=world.channel.id
        )
        return read_command(line, commands, {"Player 1": 1, "Player 2": 2}, {"kings-corner": 3})

    return as_typed_by


def test_lines_are_read_as_people_type_them(read):
    for line, (command, options) in {
        "/kings play 9c n": ("kings play", {"move": "9c n"}),
        " /Kings  PLAY move: 9c\u00a0n\n": ("kings play", {"move": "9c n"}),
        "/kings draw": ("kings draw", {}),
        "/kings new Speed:True rated: no": ("kings new", {"speed": True, "rated": False}),
        "/kings new target:25 pace:Daily": ("kings new", {"target": "25", "pace": "daily"}),
        "/stats @player 2": ("stats", {"player": "2"}),
        "/history player:Player 1": ("history", {"player": "1"}),
    }.items():
        found = read(line)
        assert (" ".join(found["path"]), found["options"]) == (command, options), line


def test_a_channel_is_taken_by_its_name(read, admin):
    for line in (
        "/kings-admin announce channel:#kings-corner",
        "/kings-admin announce Kings-Corner",
    ):
        assert read(line, admin)["options"] == {"channel": "3"}
    with pytest.raises(CommandLineError, match="Use kings-corner"):
        read("/kings-admin announce channel:#news", admin)


def test_a_bad_line_gets_its_reason(read):
    for line, reason in {
        "/kings plya 9c n": "/kings plya is not a command",
        "/kings-admin end": "not a command that you can use here",
        "/kings play": "needs a value for move",
        "/kings new speed:": "needs a value for speed",
        "/kings draw 2": "takes no options",
        "/kings new sped:true": "no option “sped”",
        "/kings new speed:maybe": "Use True or False",
        "/kings new target:26": "target cannot be “26”",
        "/kings play 9c move:8h n": "move twice",
        "/stats Nobody": "Use Player 1 or Player 2",
    }.items():
        with pytest.raises(CommandLineError, match=reason):
            read(line)
