"""Print the messages that lack a translation, as entries to paste into a `zh.po`."""

import ast
import sys
from pathlib import Path

from babel.messages.pofile import escape

from ui.language import ROOT, catalogue

_MARKERS = {"tr", "phrase", "InputError", "Notice"}


def messages() -> dict[str, Path]:
    """Every English template in the source, with a file that uses it."""
    found = {}
    for path in (path for top in ("pages", "core", "ui") for path in (ROOT / top).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name(name), [ast.Constant(str(text)), *_]) if name in _MARKERS:
                    found[text] = path.relative_to(ROOT)
    return found


if __name__ == "__main__":
    for template, source in messages().items():
        if template not in catalogue("zh"):
            sys.stdout.write(f'# {source}\nmsgid {escape(template)}\nmsgstr ""\n\n')
