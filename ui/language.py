"""Each visitor's language, and the translation of English templates into it."""

from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

ROOT = Path(__file__).parent.parent
LANGUAGES = {"en": "EN", "zh": "中文"}

# Every run has a thread of its own, and so a value of its own.
language: ContextVar[str] = ContextVar("language", default="en")


def tr(template: str, /, **values: object) -> str:
    """`template` in the visitor's language, with its `{fields}` filled in. Plain text."""
    return catalogue(language.get()).get(template, template).format(**values)


def catalogue_files(code: str) -> list[Path]:
    return sorted([*ROOT.glob(f"ui/{code}.po"), *ROOT.glob(f"pages/*/{code}.po")])


def read_catalogue(path: Path) -> dict[str, str]:
    with path.open("rb") as file:
        return {str(m.id): str(m.string) for m in read_po(file, abort_invalid=True) if m.id}


@cache
def catalogue(code: str) -> dict[str, str]:
    """Every translation into one language: the shell's and each page's."""
    return {k: v for path in catalogue_files(code) for k, v in read_catalogue(path).items()}
