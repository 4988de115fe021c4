"""The nearest documents to a query, as IDF comes to count."""

import numpy as np

from core.features.search import STRENGTHS, Ranking
from core.features.words import Bag
from pages.features.text_view import excerpt
from ui import formats, palette
from ui.language import tr
from ui.player.axes import STILL, Axis, shortened, text_width
from ui.player.motion import Each
from ui.player.panel import Panel
from ui.player.scene import Readout, Scene, Sweep

_MOST_WORDS = 10


def search_scene(bag: Bag, ranking: Ranking) -> Scene:
    stops, percents = range(len(STRENGTHS)), [formats.percent(s, 0) for s in STRENGTHS]
    nearest = [
        f"{bag.rows[ranking.documents[stop, 0]]}" if best >= 0 else tr("undefined")
        for stop, best in enumerate(ranking.similarities[:, 0])
    ]
    return Scene(
        [_document_panel(bag, ranking), _word_panel(bag, ranking)],
        Sweep("strength", tr("Strength of IDF"), (100 * STRENGTHS).round(), percents, stops[-1]),
        readouts=[
            Readout(tr("Nearest document"), nearest),
            Readout(
                tr("Its cosine similarity"),
                [formats.fixed(best) for best in ranking.similarities[:, 0]],
                palette.BLUE,
                tr("1: the same mix of words. 0: nothing shared."),
            ),
            Readout(
                tr("Documents with a word of the query"),
                tr("{matches:,} out of {every:,}", matches=ranking.matches, every=len(bag.rows)),
            ),
        ],
        verdict=[_verdict(bag, ranking, stop) for stop in stops],
        caption=tr("At 0% every word counts alike. At 100% each count is multiplied by its IDF."),
    )


def _document_panel(bag: Bag, ranking: Ranking) -> Panel:
    ranks = np.arange(ranking.documents.shape[1])
    y = Axis("", (max(len(ranks), 4) - 0.5, -0.6), visible=False, extra=STILL)
    x = Axis(tr("Cosine similarity to the query"), (-0.01, 1.12), extra={"dtick": 0.2})
    panel = Panel(tr("The nearest documents"), x, y, size=1.7)
    lengths = Each(np.nan_to_num(ranking.similarities))
    panel.boxes(0, ranks, lengths, ranks + 0.3, color=palette.tint(palette.BLUE, 0.8))
    texts = {place: excerpt(bag, place, 80) for place in np.unique(ranking.documents)}
    titles = Each([[texts[place] for place in row] for row in ranking.documents])
    panel.labels(0 * ranks, ranks - 0.2, titles, size=14, at="middle right")
    scores = Each([[f" {formats.fixed(s)}" for s in row] for row in ranking.similarities])
    panel.labels(lengths, ranks + 0.15, scores, at="middle right")
    return panel


def _word_panel(bag: Bag, ranking: Ranking) -> Panel:
    shares = np.nan_to_num(ranking.shares)
    shown = np.sort(np.argsort(-shares.max(axis=0), kind="stable")[:_MOST_WORDS])
    ticks = {float(at): shortened(bag.words[word]) for at, word in enumerate(ranking.words[shown])}
    room, places = text_width(ticks.values()) + 14, np.arange(len(shown))
    y = Axis("", (max(len(shown), 4) - 0.5, -0.6), ticks=ticks, room=room, extra=STILL)
    x = Axis(tr("Share of the query's weight"), (0, 1.02), extra={"tickformat": ".0%"})
    panel = Panel(tr("The query's main words"), x, y)
    color = palette.tint(palette.ORANGE, 0.8)
    panel.boxes(0, places - 0.2, Each(shares[:, shown]), places + 0.2, color=color)
    return panel


def _verdict(bag: Bag, ranking: Ranking, stop: int) -> str:
    if np.isnan(ranking.similarities[stop, 0]):
        return tr(
            "The similarity is undefined: each word of the query is in every document, so each "
            "has an IDF of 0 and the query has no weight left."
        )
    heaviest = ranking.shares[stop].argmax()
    values = {
        "doc": bag.rows[ranking.documents[stop, 0]],
        "word": shortened(bag.words[ranking.words[heaviest]], 30),
        "share": formats.percent(ranking.shares[stop, heaviest], 0),
        "df": bag.holders[ranking.words[heaviest]],
        "every": len(bag.rows),
    }
    return formats.sentences(
        tr("Document {doc} ties for nearest.", **values)
        if ranking.ties(stop)
        else tr("Document {doc} is nearest.", **values),
        tr(
            "{share} of the query's weight is on “{word}”, which is in {df:,} of the {every:,} "
            "documents.",
            **values,
        ),
    )
