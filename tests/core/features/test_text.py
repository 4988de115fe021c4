import math
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from core.data.tables import read_table
from core.errors import InputError
from core.features import documents, tfidf, words
from core.features.search import STRENGTHS, rank_documents
from core.features.tfidf import open_window, weight_table
from core.features.words import count_words, split_words
from tests import tables

sentences = st.lists(st.sampled_from("abcdefghijklmnop"), min_size=1, max_size=12).map(" ".join)
corpora = st.lists(sentences, min_size=1, max_size=15)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t PANIC, it's 'fine'!", "don't panic it's fine"),
        ("nai\u0308ve ＡＢＣ１２ snake_case", "naïve abc12 snake case"),
        ("我爱机器学习。用Python写", "我 爱 机器 学习 用 python 写"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("?! …", ""),
    ],
)
def test_splitting(text, expected):
    assert split_words(text) == expected.split()


@given(st.lists(st.text("aB c,'\n\u3000猫学习é", max_size=20), max_size=8))
def test_counts_equal_splitting_each_document_on_its_own(texts):
    texts = [*texts, "a"]
    bag = count_words(texts)
    split = {row: found for row, text in enumerate(texts, 1) if (found := split_words(text))}
    assert bag.rows.tolist() == list(split)
    assert set(bag.words) == {word for found in split.values() for word in found}
    expected = [[found.count(word) for word in bag.words] for found in split.values()]
    assert bag.counts.toarray().tolist() == expected


@given(corpora)
def test_weights_equal_the_textbooks_definition_and_scikit_learns(texts):
    library = TfidfVectorizer(analyzer=str.split)
    theirs = library.fit_transform(texts)
    table = weight_table(count_words(texts))
    assert len(table) == theirs.nnz
    for cell in table.itertuples():
        own = texts[cell.document - 1].split()
        tf = own.count(cell.word) / len(own)  # within one document, not over the corpus
        idf = math.log(len(texts) / sum(cell.word in text for text in texts))
        assert (cell.tf, cell.idf, cell.tfidf) == pytest.approx((tf, idf, tf * idf))
        place = cell.document - 1, library.vocabulary_[cell.word]
        assert cell.tfidf_sklearn == pytest.approx(theirs[place])


@given(corpora, st.data())
def test_any_cell_can_be_worked_out(texts, data):
    bag = count_words(texts)
    document, word = (data.draw(st.integers(0, size - 1)) for size in bag.counts.shape)
    window = open_window(bag, document, word)
    assert (window.documents[window.cell[0]], window.word) == (document, word)
    assert set(bag.words[window.choices]) >= set(texts[document].split())
    theirs = TfidfVectorizer(analyzer=str.split, vocabulary=bag.words).fit_transform(texts)
    shown = theirs.toarray()[np.ix_(window.documents, window.words)]
    np.testing.assert_allclose(window.values["sklearn"][tfidf.SCALED], shown)
    count, tf, idf, product, _ = window.worked("textbook")
    assert (count / window.length, tf * idf) == pytest.approx((tf, product))
    *_, product, scaled = window.worked("sklearn")
    assert product / window.norm == pytest.approx(scaled)


@given(corpora, sentences, st.sampled_from([0, 7, 20]))
def test_the_nearest_documents_equal_those_by_dense_cosines(texts, query, stop):
    query += " " + texts[0]
    library = TfidfVectorizer(analyzer=str.split).fit(texts)
    library.idf_ = 1 - STRENGTHS[stop] + STRENGTHS[stop] * library.idf_
    cosines = cosine_similarity(library.transform([query]), library.transform(texts))[0]
    ranking = rank_documents(count_words(texts), query, "sklearn")
    assert ranking.matches == np.count_nonzero(cosines)
    np.testing.assert_allclose(ranking.similarities[stop], -np.sort(-cosines[cosines > 0])[:6])
    np.testing.assert_allclose(ranking.similarities[stop], cosines[ranking.documents[stop]])


def test_a_query_of_words_in_every_document_has_no_direction():
    ranking = rank_documents(count_words(["a b", "a c"]), "a z", "textbook")
    assert np.isnan(ranking.similarities[-1]).all()
    assert ranking.similarities[0] == pytest.approx([0.5**0.5] * 2)
    assert ranking.ties(0)
    assert "ignored: z" in str(ranking.notices[0])


def test_no_words_are_refused():
    with pytest.raises(InputError, match="no words"):
        count_words(["", "?!"])
    with pytest.raises(InputError, match="No word of the query"):
        rank_documents(count_words(["a"]), "", "textbook")


def test_empty_cells_are_left_out_and_rows_keep_their_numbers():
    bag = count_words(pd.Series(["a b", None, "…", "b"], dtype="str"))
    assert bag.rows.tolist() == [1, 4]
    assert [bag.document_at(row) for row in (1, 2, 4)] == [0, 1, 1]
    assert str(bag.notices[0]).endswith("no words: 2.")


@pytest.mark.parametrize(("limit", "value"), [("MOST_DOCUMENTS", 5), ("MOST_CHARACTERS", 15)])
def test_past_a_limit_the_documents_are_a_stated_sample(monkeypatch, limit, value):
    monkeypatch.setattr(words, limit, value)
    assert not count_words(["a b"] * 5).notices
    assert "5 of the 6 rows" in str(count_words(["a b"] * 6).notices[0])


def test_fifty_thousand_documents_stay_sparse():
    texts = [f"the word{row} and word{row // 2} of part{row % 97}" for row in range(50_000)]
    tracemalloc.start()
    bag = count_words(texts)
    window = open_window(bag, 49_999)
    ranking = rank_documents(bag, "the word40000", "textbook")
    cells = len(weight_table(bag))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (bag.counts.shape, cells) == ((50_000, 50_100), 299_999)
    assert (bag.words[window.word], ranking.documents[-1, 0]) == ("word49999", 40_000)
    assert peak < 100e6  # dense, the counts alone would take 10 GB


def test_text_columns_are_free_text_or_repeated_sentences_and_never_identifiers():
    frame = tables.everyday(40).assign(
        id=[f"u{row}" for row in range(40)],
        answer=["I do not agree", "I agree with all that"] * 20,
        review=[f"room {row} was clean and very quiet" for row in range(40)],
    )
    assert documents.text_columns(read_table(tables.csv(frame), "a.csv")) == ["review", "answer"]
