"""A panel as plain text."""

from bot.text.panel import Panel


def test_text_that_does_not_fit_loses_its_oldest_news_and_nothing_else():
    news = "\n".join(f"turn {number} " + "x" * 50 for number in range(10))
    text = Panel("Cards", "7♥", (("Latest", news), ("Now", "your turn"))).as_text(200)
    assert len(text) <= 200
    assert text.startswith("**Cards**\n7♥\n**Latest**\nturn 8") and text.endswith("your turn")
