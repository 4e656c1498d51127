"""A sentence that is added in English alone reaches every catalogue, and is shown in English."""

import shutil
import subprocess
import sys
from pathlib import Path

from bot.text import language
from bot.text.language import _, ngettext, use_language

ROOT = Path(__file__).parents[2]
CATALOGUE = """# A note.
msgid ""
msgstr ""
"Language: de\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=2; plural=n != 1;\\n"

msgid "Players"
msgstr "Spieler"

msgid "It is your turn."
msgstr "Du bist dran."

msgid "Goodbye"
msgstr "Tschüss"
"""
SOURCE = '_("Players"), _("It is not your turn."), ngettext("{count} ace", "{count} aces", 2)'


def test_update_keeps_translations_and_lists_what_is_new_or_changed(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (folder := tmp_path / "bot/text/locale").mkdir(parents=True)
    (folder / "de.po").write_text(CATALOGUE, "utf-8")
    (tmp_path / "bot/words.py").write_text(SOURCE)

    command = [sys.executable, tmp_path / "scripts/extract_sentences.py", "--update"]
    report = subprocess.check_output(command, text=True)
    assert report.startswith("de.po: 2 to translate")
    assert "It is not your turn." in report and "{count} aces" in report
    updated = (folder / "de.po").read_text("utf-8")
    assert updated.startswith("# A note.") and "Du bist dran." in updated
    assert "Tschüss" not in updated

    monkeypatch.setattr(language, "CATALOGUES", folder)
    monkeypatch.setattr(language, "language_for", language.language_for.__wrapped__)
    with use_language("de"):
        assert _("Players") == "Spieler"
        assert _("It is not your turn.") == "It is not your turn."
        assert ngettext("{count} ace", "{count} aces", 2) == "2 aces"
