"""A self-hosted copy looks like any other: it needs no custom emoji and no outside image."""

import json
import re


async def test_every_picture_is_uploaded_with_its_message_and_no_emoji_is_custom(world, ann):
    await ann.slash("kings help")
    await ann.slash("kings new")
    await ann.click("Add computer")
    await ann.click("Start")
    pictured = []
    for seen in world.gate.versions:
        sent = json.dumps([seen.content, seen.raw.embeds, seen.raw.components])
        assert not re.search(r'<a?:\w+:\d+>|"emoji": \{[^}]*"id": "?\d', sent)
        for embed in seen.embeds:
            assert not (embed.thumbnail.url or embed.author.icon_url or embed.footer.icon_url)
            if embed.image.url:
                assert embed.image.url.split("?")[0].rpartition("/")[2] in seen.files
                pictured.append(seen)
    assert {seen.in_dm for seen in pictured} == {True, False}
