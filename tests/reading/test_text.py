import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounding import GroundingError, make_document, read_corpus
from grounding.corpus import limits
from grounding.corpus.sentences import sentence_starts
from grounding.values import blank_markup


@pytest.mark.parametrize("language", ["en", "de", "fi"])
def test_numbers_are_cut_from_hyphens_and_otherwise_whole(language):
    document = make_document("d", "3-of-4 117-96 (32-35) 12-point -5 1,778 45.5%", None, language)
    assert " ".join(document.tokens) == "3 - of - 4 117 - 96 ( 32 - 35 ) 12 - point -5 1,778 45.5 %"


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        ("en", "12kWh 7pm 3rd 1990s X85", "12 kWh 7 pm 3rd 1990s X85"),
        ("es", "27ºC y -6º.", "27 ºC y -6 º ."),
        ("pl", "362zł 8,3km", "362 zł 8,3 km"),
        ("zh", "为-7度，3-5天", "为 -7 度 ， 3 - 5 天"),
    ],
)
def test_units_are_cut_from_numbers_and_signs_are_not(language, text, tokens):
    assert make_document("d", text, None, language).tokens == tokens.split()


def test_a_row_of_a_frame_is_a_table():
    row = pd.DataFrame({"name": ["Ada"], "age": [3]}).iloc[0]
    assert make_document("d", "", {"t": row}).tables == {"t": [{"name": "Ada", "age": 3}]}
    assert make_document("d", "", row).tables == {"record": [{"name": "Ada", "age": 3}]}


def test_chinese_keeps_its_numbers():
    assert make_document("d", "高974.5米。", None, "zh").tokens == ["高", "974.5", "米", "。"]


@given(st.text() | st.text("a1 .-(\n/%"))
def test_tokens_cover_the_text_in_order(text):
    document = make_document("d", text, None)
    plain = blank_markup(text)
    assert [plain[first:last] for first, last in document.offsets] == document.tokens
    assert "".join(document.tokens) == "".join(plain.split())
    assert all(start < end for start, end in document.sentences)
    assert document.sentence_starts[:1] == ([0] if document.tokens else [])


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Dr. Lee climbed 974 m.", 'She said "Go."', "Why?!", "It was (very high.)", "Yes"]),
        ("de", ["Er kam am 3. Mai 1990.", "Es regnete."]),
        ("pl", ["Gości 91 tys. osób.", "Ma basen."]),
        ("ru", ["Рост 1,52 м.", "Он врач."]),
        ("en", ["all is low.", "it has no capitals."]),
    ],
)
def test_sentences_of_raw_text(language, sentences):
    document = make_document("d", " ".join(sentences), None, language)
    assert [document.locate(*sentence)["text"] for sentence in document.sentences] == sentences


def test_a_blank_line_ends_a_sentence_and_a_wrapped_line_does_not():
    assert make_document("d", "Title\r\n\r\nOne\ntwo", None).sentence_starts == [0, 1]


def test_sentences_of_tokens():
    tokens = ["D.J", ".", "Hill", "is", "No", ".", "1", ".", "he", "won", "."]
    assert sentence_starts(tokens) == [0, 8]


def test_sentences_agree_with_rotowires_labels(shared_data):
    documents = {d.id: d for d in read_corpus(shared_data / "rotowire", split="valid")}
    for line in (shared_data / "rotowire/valid_labels.jsonl").read_text().splitlines():
        labels = json.loads(line)
        assert documents[labels["id"]].sentence_starts == [s["start"] for s in labels["sentences"]]


def test_long_texts_work_up_to_the_limit():
    assert make_document("d", "word " * 20_000, None).sentences == [(0, 20_000)]
    assert make_document("d", "a " + "($" * 50_000, None).tokens == ["a", "($" * 50_000]
    with pytest.raises(GroundingError, match="pass the limit of 5,000,000"):
        make_document("d", "x" * (limits.TEXT_CHARACTERS + 1), None)


def test_tables_come_in_several_forms():
    row = {"name": "Ben", "height": 974}
    frame = pd.DataFrame([row])
    for table in ([row], row, frame, frame.set_index("name")):
        assert make_document("d", [], {"hill": table}).tables == {"hill": [row]}
        assert make_document("d", [], table).tables == {"record": [row]}
    nested = make_document("d", [], {"t": [{"at": {"x": 1}, 7: 2}]})
    assert nested.tables == {"t": [{"at.x": 1, "7": 2}]}


def test_a_bare_row_may_hold_an_empty_cell():
    row = {"name": "Ben", "tags": [], "height": None}
    assert make_document("d", [], row).tables == {"record": [row]}


def test_an_unknown_language_names_the_cure():
    with pytest.raises(GroundingError, match="'english'.*a code such as en"):
        make_document("d", "text", None, "english")
