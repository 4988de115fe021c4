"""Steps that choose rows by the target, which can make a pattern out of nothing."""

from collections.abc import Sequence

from ..data.preparing.rows import DropOutliers, KeepRows
from ..data.preparing.steps import Stage, prepare
from ..errors import Notice, listed, phrase
from .lineage import Lineage, trace_back
from .plan import Plan
from .target import Act


def without_skew(
    lineage: Lineage, stages: Sequence[Stage], plan: Plan
) -> tuple[Lineage, list[Act]]:
    """Choosing rows by the target alone only narrows the question. Choosing them by a mix of the
    target and another column makes that column predict it, so such a step is skipped.
    """
    own, read = lineage.sources[plan.target], lineage.files[0]
    narrowing, skewing = [], {}
    for at, stage in enumerate(stages):
        if isinstance(stage.step, KeepRows | DropOutliers) and not stage.error:
            sources = trace_back(read, stages[:at]).sources
            for name in (name for name in stage.outcome.touched if sources[name] & own):
                if sources[name] - own:
                    skewing[stage] = name
                else:
                    narrowing.append(name)
    acts, names = [], listed(list(skewing.values()))
    if narrowing:
        notice = Notice(
            "A step drops rows by {names}, from the test set too. The scores hold only for rows "
            "like those that are left.",
            level="warning",
            names=listed(narrowing),
        )
        acts.append(Act(notice))
    if skewing and plan.skewing_steps:
        notice = Notice(
            "A step chooses rows by {names}, which is made from the target. That alone can make a "
            "pattern.",
            level="warning",
            names=names,
        )
        acts.append(Act(notice, phrase("Skip that step"), ("skewing_steps", False)))
    elif skewing:
        notice = Notice(
            "The step that chooses rows by {names} is skipped: that column is made from the "
            "target, so the choice alone could make a pattern.",
            level="warning",
            names=names,
        )
        acts.append(Act(notice, phrase("Use it anyway"), ("skewing_steps", True)))
        steps = [stage.step for stage in stages if stage not in skewing]
        again = prepare(read, steps, stages)
        for error in (s.error for s in again if s.error and s not in stages):
            raise error
        lineage = trace_back(read, again)
    return lineage, acts
