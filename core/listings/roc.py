"""The scripts of ROC and precision-recall curves."""

from collections.abc import Sequence

from ..evaluation.roc import ScoreAnalysis
from ..evaluation.scores import MOST_LISTED
from .script import DataFile, Script, assign, compose

_AUC = 'print(f"AUC (area under ROC): {roc_auc_score(positive, scores):.3f}")'


def threshold_script(analysis: ScoreAnalysis, threshold: float, *, copies: float = 1) -> Script:
    code = f"""from sklearn.metrics import average_precision_score, roc_auc_score
threshold = {threshold!r}
weights = np.where(positive, 1, {copies!r})  # how many times each sample counts
flagged = scores >= threshold
hits, alarms = weights[flagged & positive].sum(), weights[flagged & ~positive].sum()

print(f"Recall: {{flagged[positive].mean():.1%}}")
print(f"False positive rate: {{flagged[~positive].mean():.1%}}")
print(f"Precision: {{hits / (hits + alarms):.1%}}" if flagged.any() else "Precision: undefined")
{_AUC}
average = average_precision_score(positive, scores, sample_weight=weights)
print(f"Average precision: {{average:.3f}}")"""
    return _script([analysis], code)


def pairs_script(analysis: ScoreAnalysis, counted: int) -> Script:
    code = f"""positives, negatives = np.sort(scores[positive]), np.sort(scores[~positive])[::-1]
counted = negatives[:{counted}]  # from the highest score down
# A positive wins a pair by scoring higher. A tie is half a win.
lower, not_higher = (np.searchsorted(positives, counted, side) for side in ["left", "right"])
won = (len(positives) - (lower + not_higher) / 2).sum()

print(f"Pairs counted: {{len(positives) * len(counted)}}")
print(f"Won by the positive: {{won}}")
print(f"Area so far: {{won / (len(positives) * len(negatives)):.3f}}")"""
    return _script([analysis], code)


def calibration_script(analysis: ScoreAnalysis, boldness: float) -> Script:
    code = f"""from scipy.special import expit, logit
from sklearn.metrics import brier_score_loss, roc_auc_score
boldness = {boldness!r}  # multiplies the log-odds
chances = expit(boldness * logit(scores))

print(f"Brier score: {{brier_score_loss(positive, chances):.6g}}")
{_AUC}"""
    return _script([analysis], code)


def comparison_script(analyses: Sequence[ScoreAnalysis], names: Sequence[str]) -> Script:
    code = f"""from sklearn.metrics import average_precision_score, roc_auc_score
{assign("names", list(names))}
for name, column in zip(names, np.atleast_2d(scores)):
    print(f"AUC: {{name}}: {{roc_auc_score(positive, column):.3f}}")
    print(f"Average precision: {{name}}: {{average_precision_score(positive, column):.3f}}")"""
    return _script(analyses, code)


def _script(analyses: Sequence[ScoreAnalysis], code: str) -> Script:
    """`code` gets `positive`, and `scores`: with a row for each analysis, if there are several."""
    labels, scores = analyses[0].is_positive.astype(int), [one.scores for one in analyses]
    several, file = len(scores) > 1, None
    if len(labels) * len(scores) <= MOST_LISTED:
        listed = assign("scores", scores if several else scores[0], array=True)
        loading = f"{assign('positive', labels, array=True)} == 1\n{listed}"
    else:
        file = DataFile(
            "roc.csv", ["positive", *["score"] * len(scores)], lambda: [labels, *scores]
        )
        # A threshold can equal a score, and pandas before 3.1 misreads a last digit.
        loading = f"""table = np.loadtxt("{file.name}", delimiter=",", skiprows=1, encoding="utf-8")
positive, scores = table[:, 0] == 1, {"table[:, 1:].T" if several else "table[:, 1]"}"""
    return Script(compose("import numpy as np", loading, code), file)
