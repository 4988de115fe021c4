"""The one list of pages, in the order of the navigation and the home page."""

from core.errors import phrase
from ui.site import Entry

START, EVALUATE, FIT = phrase("Start"), phrase("Evaluate"), phrase("Fit")
CLASSIFY, STRUCTURE = phrase("Classify"), phrase("Find structure")
FEATURES = phrase("Make features")

PAGES = (
    Entry("", START, lesson=False),
    Entry("data", START, lesson=False),
    Entry("confusion", EVALUATE),
    Entry("roc", EVALUATE, card_panel=1),
    Entry("overfitting", FIT),
    Entry("regularization", FIT),
    Entry("trees", CLASSIFY),
    Entry("forests", CLASSIFY),
    Entry("pca", STRUCTURE),
    Entry("ica", STRUCTURE, card_panel=1),
)
