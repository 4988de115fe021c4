"""The controls of the rules view, and the tables under it."""

import streamlit as st

from core.data.dataset import Dataset
from core.unsupervised import basket_layouts, baskets, rules
from core.unsupervised.baskets import Baskets
from core.unsupervised.rules import Rules
from pages.learning_types import rules_view
from ui.controls import Controls
from ui.downloads import download_table
from ui.grids import show_grid, show_table
from ui.language import tr
from ui.lesson import Lesson

_SUPPORTS = [0.01, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 50.0]  # in %
_RULE = ["rule"]
_SLOW_ROWS = 50_000
_LISTED_ROWS, _LISTED_COLUMNS = 200, 40


def show_rules(lesson: Lesson, data: Dataset | None) -> None:
    table = data or _shop(lesson)
    with lesson.waiting(tr("Counting the baskets…"), slow=len(table.frame) > _SLOW_ROWS):
        if data:
            found, sparse = _baskets(lesson, data)
        else:
            found, sparse = lesson.cached(baskets.from_lists, table, list(table.kinds)), False
        lesson.report(found.notices)
        ranked = _rules(lesson, found, sparse=sparse)
    swept = lesson.cached(rules_view.swept_rules, ranked)
    place = lesson.play(
        rules_view.rules_scene,
        found,
        swept,
        len(ranked.ifs),
        on_pointer=lambda pointer: {"rule": rules_view.rule_near(swept, pointer.x, pointer.y)},
    )
    with lesson.stage:
        _show_rows(lesson, table, found, swept, int(place or 1) - 1)
        _show_list(lesson, found, swept, ranked)


def _shop(lesson: Lesson) -> Dataset:
    seed = lesson.side.seed(tr("Draw new baskets"), resets=_RULE)
    names = [tr(name) for name, *_ in baskets.SHOP]
    return lesson.cached(baskets.simulate_shop, names, tr("Basket"), seed=seed)


def _baskets(lesson: Lesson, data: Dataset) -> tuple[Baskets, bool]:
    """The baskets, and whether they are of the kind that holds few of many items."""
    side, names = lesson.side, list(data.frame.columns)
    layouts = lesson.cached(basket_layouts.find_layouts, data)
    labels = {
        "categories": tr("Category columns"),
        "ticks": tr("A yes/no column for each item"),
        "lists": tr("Items listed in cells"),
        "pairs": tr("A row for each item bought"),
    }
    options = {name: labels[name] for name in layouts}
    way = side.choice("layout", tr("The table holds"), options, resets=[*_RULE, "items"])
    among, likely = layouts[way].among, layouts[way].likely
    if way == "ticks":
        return lesson.cached(baskets.from_ticks, data, likely), True
    if way == "pairs":
        key = side.pick("basket", tr("Basket"), names, default=likely[0], resets=_RULE)
        item = side.pick("item", tr("Item"), names, among=among, default=likely[1], resets=_RULE)
        return lesson.cached(baskets.from_pairs, data, key, item), True
    most, label = basket_layouts.MOST_COLUMNS, tr("Columns of items")
    chosen = side.picks("items", label, names, among=among, default=likely, most=most, resets=_RULE)
    read = baskets.from_lists if way == "lists" else baskets.from_categories
    return lesson.cached(read, data, chosen), way == "lists"


def _rules(lesson: Lesson, found: Baskets, *, sparse: bool) -> Rules:
    side = lesson.side
    orders = {
        "lift": tr("Highest lift"),
        "confidence": tr("Highest confidence"),
        "support": tr("Highest support"),
        "lowest": tr("Lowest lift"),
    }
    order = side.choice("order", tr("Rules that come first"), orders, resets=_RULE)
    support = side.steps(
        "support", tr("Minimum support, %"), _SUPPORTS, default=1.0 if sparse else 5.0, resets=_RULE
    )
    confidence = side.slider(
        "confidence",
        tr("Minimum confidence, %"),
        0,
        100,
        default=20 if sparse else 50,
        step=5,
        resets=_RULE,
    )
    most = side.slider("length", tr("Most items in a rule"), 2, 4, default=2, resets=_RULE)
    mined = lesson.cached(
        rules.mine_rules, found, support=support / 100, confidence=confidence / 100, most_items=most
    )
    return lesson.cached(rules.rank_rules, mined, order)


def _show_rows(lesson: Lesson, table: Dataset, found: Baskets, swept: Rules, at: int) -> None:
    kinds = {"follow": tr("Follow it"), "break": tr("Break it")}
    label = tr("The rows behind rule {number}", number=at + 1)
    follow = (
        Controls(st.container(width=320)).choice("rows", label, kinds, buttons=True) == "follow"
    )
    rows = lesson.cached(rules.rule_rows, found, swept, at, follow=follow)
    if not len(rows):
        st.caption(tr("No basket breaks this rule."))
        return
    first = table.frame.iloc[rows[:_LISTED_ROWS], :_LISTED_COLUMNS]
    show_table(first.set_axis(first.index + 1), height=280)
    st.caption(tr("Rows: {rows:,}. Listed here: {listed}.", rows=len(rows), listed=len(first)))
    download_table(tr("Download these rows"), "rows.csv", lambda: table.frame.iloc[rows])


def _show_list(lesson: Lesson, found: Baskets, swept: Rules, ranked: Rules) -> None:
    headings = [
        tr("If A"),
        tr("Then B"),
        tr("Baskets"),
        tr("Support"),
        tr("Confidence"),
        tr("Lift"),
    ]
    listed = lesson.cached(rules.rules_table, found, swept, headings)
    styles = zip(headings[3:], ("percent", "percent", "%.2f"), strict=True)
    config = {name: st.column_config.NumberColumn(format=style) for name, style in styles}
    st.markdown(f"**{tr('The rules')}**")
    show_grid(listed.set_axis(listed.index + 1), column_config=config, height=280)
    download_table(
        tr("Download every rule"), "rules.csv", lambda: rules.rules_table(found, ranked, headings)
    )
