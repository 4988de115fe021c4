"""The one list of pages, in the order of the navigation and the home page."""

from core.errors import phrase
from ui.site import Entry

START, EVALUATE, FIT = phrase("Start"), phrase("Evaluate"), phrase("Fit")
STRUCTURE = phrase("Find structure")

PAGES = (
    Entry("", START, lesson=False),
    Entry("data", START, lesson=False),
    Entry("confusion", EVALUATE, classes=2),
    Entry("roc", EVALUATE, numbers=1, classes=1, card_panel=1),
    Entry("overfitting", FIT, numbers=2),
    Entry("regularization", FIT, numbers=2),
    Entry("pca", STRUCTURE, numbers=2),
    Entry("ica", STRUCTURE, numbers=2, card_panel=1),
)
