"""A page's Markdown file, cut into the parts that the shell lays out."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Experiment:
    question: str
    answer: str


@dataclass(frozen=True)
class Prose:
    title: str
    question: str
    experiments: dict[str, Experiment]
    sections: dict[str, str]


@cache
def read_prose(folder: Path, code: str) -> Prose:
    """Read `# Title`, a question, then `## id` sections. Ids are the same in every language.

    A section `## try: id` is an experiment: one paragraph that asks, then the answer.
    """
    head, *rest = re.split(r"^## (.+)\n", (folder / f"{code}.md").read_text("utf-8"), flags=re.M)
    title, question = head.removeprefix("# ").split("\n", 1)
    parts = {name: body.strip() for name, body in zip(rest[::2], rest[1::2], strict=True)}
    experiments = {
        name.removeprefix("try: "): Experiment(*body.split("\n\n", 1))
        for name, body in parts.items()
        if name.startswith("try: ")
    }
    sections = {name: body for name, body in parts.items() if not name.startswith("try: ")}
    return Prose(title, question.strip(), experiments, sections)
