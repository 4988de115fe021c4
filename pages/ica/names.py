"""What things are called, in the visitor's language."""

from dataclasses import dataclass
from typing import Literal

from core.decomposition.ica_study import Outputs
from ui.language import tr


@dataclass(frozen=True)
class Names:
    """The words and the look of one kind of input."""

    heading: str  # for all the channels
    channels: tuple[str, ...]
    sources: tuple[str, ...] = ()  # none if they are not known
    drawn: Literal["outline", "samples"] = "outline"

    @property
    def outline(self) -> bool:
        return self.drawn == "outline"

    def of(self, outputs: Outputs) -> list[str]:
        """Each output's source if that is known, else its number."""
        if outputs.score:
            return [self.sources[source] for source in outputs.score.sources]
        return numbered_outputs(outputs)


def numbered_outputs(outputs: Outputs) -> list[str]:
    return [tr("Output {n}", n=at + 1) for at in range(outputs.weights.shape[1])]


def microphones(count: int) -> tuple[str, ...]:
    return tuple(tr("Mic {n}", n=at + 1) for at in range(count))


def solvers() -> dict[str, str]:
    return {"fastica": "FastICA", "extended": tr("Extended Infomax"), "sigmoid": tr("Sigmoid rule")}
