"""The one list of pages, in the order of the course: of the navigation and the home page too."""

from core.errors import phrase
from ui.site import Entry

START, FIT, EVALUATE = phrase("Start"), phrase("Fit"), phrase("Evaluate")
CLASSIFY, STRUCTURE = phrase("Classify"), phrase("Find structure")
FEATURES = phrase("Make features")

PAGES = (
    Entry("", START, lesson=False),
    Entry("data", START, lesson=False),
    Entry("models", START, lesson=False, tool=True),
    Entry("least-squares", FIT),
    Entry("gradient-descent", FIT),
    Entry("overfitting", FIT, main=True),
    Entry("regularization", FIT, main=True),
    Entry("local-regression", FIT),
    Entry("confusion", EVALUATE, main=True),
    Entry("roc", EVALUATE, main=True, card_panel=1),
    Entry("cross-validation", EVALUATE),
    Entry("logistic", CLASSIFY),
    Entry("neighbours", CLASSIFY),
    Entry("trees", CLASSIFY),
    Entry("forests", CLASSIFY),
    Entry("learning-types", STRUCTURE),
    Entry("pca", STRUCTURE, main=True),
    Entry("svd", STRUCTURE),
    Entry("factors", STRUCTURE),
    Entry("ica", STRUCTURE, main=True, card_panel=1),
    Entry("features", FEATURES, card_panel=1),
)
