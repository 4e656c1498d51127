"""Write every sentence that is marked in the source to the catalogues' template."""

import argparse
import sys
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
TEMPLATE = ROOT / "bot/text/locale/kings.pot"
MARKS = dict.fromkeys(("_", "Phrase", "described"))
MARKS |= {"ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def template() -> bytes:
    catalogue = Catalog()
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]):
        place = [(path.relative_to(ROOT).as_posix(), None)]
        found = extract_from_file("python", path, MARKS, ["Translators:"], strip_comment_tags=True)
        for _line, english, comments, context in found:
            catalogue.add(english, locations=place, auto_comments=comments, context=context)
    return _written(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"', catalogue)


def update(path: Path, template: bytes) -> list[Message]:
    """Give a catalogue the template's sentences. Returns those that need a translation."""
    saved = path.read_text("utf-8").encode()
    catalogue = read_po(BytesIO(saved))
    catalogue.update(read_po(BytesIO(template)))
    path.write_bytes(_written(saved.partition(b"\n\n")[0], catalogue))
    return [message for message in catalogue if message.id and not _is_translated(message)]


def _is_translated(message: Message) -> bool:
    forms = message.string if message.pluralizable else [message.string]
    return all(forms) and not message.fuzzy


def _written(header: bytes, catalogue: Catalog) -> bytes:
    """With no dates and no line numbers, a file changes only when a sentence does."""
    body = BytesIO()
    write_po(
        body, catalogue, width=100, omit_header=True, include_lineno=False, ignore_obsolete=True
    )
    return header + b"\n\n" + body.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--check", action="store_true", help="write nothing, and fail if the template is stale")
    mode("--update", action="store_true", help="update each catalogue too, and list what it lacks")
    options, fresh = parser.parse_args(), template()
    if not options.check:
        TEMPLATE.write_bytes(fresh)
    elif TEMPLATE.read_bytes() != fresh:
        sys.exit(f"{TEMPLATE.name} is stale. Run: python scripts/extract_sentences.py --update")
    if options.update:
        for path in sorted(TEMPLATE.parent.glob("*.po")):
            lacking = update(path, fresh)
            print(f"{path.name}: {len(lacking)} to translate")
            for message in lacking:
                print(f"    {message.id!a}")


if __name__ == "__main__":
    main()
