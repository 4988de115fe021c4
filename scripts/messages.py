"""Print the messages that lack a translation, as entries to paste into a `zh.po`."""

import sys
from pathlib import Path

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import escape

from ui.language import ROOT, catalogue

_KEYWORDS = dict.fromkeys(["tr", "phrase", "InputError", "Notice"])


def messages() -> dict[str, Path]:
    """Every English template in the source, with a file that uses it."""
    return {
        str(message): Path(folder, file)
        for folder in ("pages", "core", "ui")
        for file, _, message, _, _ in extract_from_dir(ROOT / folder, keywords=_KEYWORDS)
    }


if __name__ == "__main__":
    for template, source in messages().items():
        if template not in catalogue("zh"):
            sys.stdout.write(f'# {source}\nmsgid {escape(template)}\nmsgstr ""\n\n')
