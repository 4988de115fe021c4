"""The sweep through the model's story: z, then Λ, then μ, then noise."""

import numpy as np

from core.arrays import FloatArray, sample_rows
from core.decomposition.factor_story import STAGES, Story, tell_story
from core.decomposition.factors import Factors
from core.decomposition.pca_table import Study
from ui import formats, palette
from ui.language import tr
from ui.player.axes import Axis, shortened, span
from ui.player.motion import Each, Part
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

MADE_ROWS, REAL_ROWS, STOPS_A_STAGE = 80, 400, 10


def story_scene(study: Study, model: Factors, pair: tuple[int, int], seed: int) -> Scene:
    story = tell_story(study.pca, model, pair, rows=MADE_ROWS, seed=seed)
    stages = np.arange(1, STAGES * STOPS_A_STAGE + 1) / STOPS_A_STAGE
    names = [shortened(study.names[at], 30) for at in pair]
    drawn = sample_rows(len(study.values), REAL_ROWS)
    real = study.values[drawn][:, pair]
    verdicts = _verdicts(story, float(model.correlation[pair]))
    row = story.example
    followed = [
        (tr("1. Draw z"), formats.fixed(story.z[row], 2), tr("for the ringed row")),
        (tr("2. Multiply by Λ"), _pair(story.loading), tr("the loadings")),
        (tr("3. Add μ"), _pair(story.mean), tr("the columns' means")),
        (tr("4. Add noise ε"), _pair(story.noise[row]), tr("each column's own")),
    ]
    readouts = [
        Readout(label, [text if stage > at else "…" for stage in stages], note=note)
        for at, (label, text, note) in enumerate(followed)
    ]
    now = [_pair(place) for place in story.places(stages)[:, row]]
    return Scene(
        [_plane(story, stages, names), [_hidden(story, stages), _real(story, real, names)]],
        Sweep("stage", tr("Stage"), stages, [f"{s:g}" for s in stages], len(stages) - 1),
        readouts=[*readouts, Readout(tr("The row so far"), now, palette.INK, "x = Λz + μ + ε")],
        verdict=[verdicts[int(np.ceil(stage)) - 1] for stage in stages],
        caption=formats.sentences(
            tr("Λ, μ and the sizes of the noise are those of one factor fitted to the table."),
            formats.sample_note(len(drawn), len(study.values)),
        ),
    )


def _pair(values: FloatArray) -> str:
    return " | ".join(formats.numbers(values))


def _verdicts(story: Story, real: float) -> list[str]:
    return [
        tr("Each row starts as one hidden number, z, drawn from a bell curve. Nobody sees it."),
        tr("Λ turns z into a value for each column. With one cause, every row lands on one line."),
        tr("μ shifts the whole line to the columns' means. The rows keep their order along it."),
        tr(
            "One hidden z puts each row on a line, and each column's own noise knocks it off. That "
            "gives a correlation of {made}; the table's is {real}.",
            made=formats.fixed(story.correlation, 2),
            real=formats.fixed(real, 2),
        ),
    ]


def _plane(story: Story, stages: FloatArray, names: list[str]) -> Panel:
    places = story.places(stages)
    x, y = (Axis(name, span(places[..., at])) for at, name in enumerate(names))
    panel = Panel(tr("Rows that the model makes up"), x, y, size=1.6)
    panel.cursor(x=0, color=palette.GREY, width=1)
    panel.cursor(y=0, color=palette.GREY, width=1)
    ends = [story.z.argmin(), story.z.argmax()]
    mapped = story.places(np.minimum(stages, 2))[:, ends]
    shifted = story.places(np.minimum(stages, 3))
    panel.line(*_moving(mapped), color=palette.FIT, width=1.5, dash="dash", name="Λz")
    way = np.stack([0 * mapped[:, 0], shifted[:, ends[0]] - mapped[:, 0]], axis=1)
    panel.line(*_moving(way), color=palette.GREEN, dash="dot", name=tr("The shift μ"))
    panel.line(*_moving(shifted[:, ends]), color=palette.FIT, name="Λz + μ")
    sticks = (*_moving(shifted), *_moving(places))
    panel.segments(*sticks, color=palette.GREY, width=1, name=tr("The noise ε"))
    panel.points(*_moving(places), color=palette.BLUE, size=7, opacity=0.8)
    _ring(panel, *_moving(places[:, [story.example]]))
    return panel


def _moving(places: FloatArray) -> tuple[Each, Each]:
    return Each(places[..., 0]), Each(places[..., 1])


def _ring(panel: Panel, x: object, y: object) -> None:
    ring = {"symbol": "circle-open", "size": 16, "color": palette.INK, "line": {"width": 2.5}}
    panel.trace(x=x, y=y, mode="markers", marker=ring)


def _hidden(story: Story, stages: FloatArray) -> Panel:
    # The followed row is drawn first, and each z stands on those already in its bin.
    z = np.roll(story.z, -story.example)
    bins = np.round(z * 3)
    heights = np.tril(bins[:, None] == bins).sum(axis=1)
    y = Axis("", (-1, heights.max() + 1), visible=False)
    panel = Panel(tr("The hidden cause"), Axis("z", span(z, -z)), y, tall=0.7)
    count = np.ceil(np.minimum(stages, 1) * len(z)).astype(int)
    panel.points(Part(z, end=count), Part(heights, end=count), color=palette.BLUE, size=6)
    _ring(panel, z[:1], heights[:1])
    return panel


def _real(story: Story, real: FloatArray, names: list[str]) -> Panel:
    made = story.places(np.array([STAGES]))[0]
    x, y = (Axis(name, span(real[:, at], made[:, at])) for at, name in enumerate(names))
    panel = Panel(tr("Does the story fit the table?"), x, y, tall=1.4)
    panel.points(
        *real.T, color=palette.ORANGE, symbol="diamond", size=6, name=tr("The table's rows")
    )
    panel.points(*made.T, color=palette.BLUE, size=6, opacity=0.8, name=tr("Made-up rows"))
    return panel
