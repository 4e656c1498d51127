"""Words that are cached are cached for each language apart."""

from bot.tables.options import Options
from bot.text.house_rules import rules_line
from bot.text.language import use_language


def test_a_reader_never_gets_the_words_that_were_cached_for_another():
    options = Options(target=50)
    english = rules_line(options)
    with use_language("de"):
        assert rules_line(options) == rules_line.__wrapped__(options) != english
    assert rules_line(options) == english
