"""Records paired with documents."""

import pandas as pd
import pytest

from grounding import GroundingError, make_document
from grounding.mining import pair

TEXTS = [
    "Ben More is the highest hill on the Isle of Mull , at 966 metres .",
    "Ben More rises to 1,174 metres above the village of Crianlarich .",
    "Ben More Assynt is a mountain in Sutherland , 998 metres high .",
    "Sgùrr na Cìche is a remote peak in Knoydart . It reaches 1040 metres .",
    "Schiehallion is a cone in Perthshire , 1083 metres high , north of Ben Lawers .",
    "Blencathra , near Keswick , has six tops .",
    "Bread is baked from flour and water .",
]
DOCUMENTS = [make_document(str(at), text.split(), None) for at, text in enumerate(TEXTS)]


def hill(name, area=None, height=None):
    return {"code": f"Hx{len(name)}{height}", "area": area, "hill": name, "height": height}


HILLS = [
    hill("Ben More", "Crianlarich", 1174),
    hill("Ben More", "Mull", 966),
    hill("Ben More Assynt", "Sutherland", 998),
    hill("Sgurr na Ciche", "Knoydart", 1040),
    hill("Shiehalion", "Perthshire", 1083),
    hill("Blencathra", "Keswick", 868),
    hill("Ben Lawers", "Breadalbane", 1214),
    hill("Skiddaw", "Keswick", 931),
]


def documents_of(records, documents=DOCUMENTS, **options):
    return [p.document for p in pair(records, documents, **options).pairs]


def test_namesakes_other_spellings_and_records_without_a_document():
    pairing = pair(HILLS, DOCUMENTS)
    assert pairing.name == "hill"
    assert [p.document for p in pairing.pairs] == ["1", "0", "2", "3", "4", "5", None, None]
    assert [p.verdict for p in pairing.pairs] == ["good"] * 6 + ["none"] * 2


def test_the_order_of_records_and_documents_does_not_matter():
    assert documents_of(HILLS[::-1], DOCUMENTS[::-1])[::-1] == documents_of(HILLS)


def test_namesakes_that_nothing_tells_apart_are_unsure_and_left_out():
    pairing = pair(
        [hill("Ben More"), hill("Ben More"), hill("Blencathra")], DOCUMENTS[:2] + DOCUMENTS[5:]
    )
    assert [p.verdict for p in pairing.pairs] == ["unsure", "unsure", "good"]
    assert [bool(d.tables) for d in pairing.corpus()] == [False, False, True, False]
    assert [bool(d.tables) for d in pairing.corpus(unsure=True)] == [True, True, True, False]


@pytest.mark.parametrize(
    "name",
    [
        "Reed, Ada",
        "ADA REED",
        "A. M. Reed",
        "Ada Mary Reid",
        "Ada Reed (poet)",
        ["Nan", "Ada Reed"],
    ],
)
def test_forms_of_a_name(name):
    text = ["Ada", "Mary", "Reed", "(", "born", "3", "May", "1901", ")", "was", "a", "poet"]
    documents = [*DOCUMENTS, make_document("70", text, None)]
    assert documents_of([{"who": name, "born": "1901-05-03"}], documents, name="who") == ["70"]


def test_a_number_in_a_name_is_not_a_spelling():
    documents = [make_document("0", ["Northern", "Route", "21", "is", "a", "road"], None)]
    assert documents_of([{"road": "Northern Route 20"}], documents, name="road") == [None]


def test_titles_name_texts_that_do_not_name_their_subject(tmp_path):
    for title in ("Ben_More_(Mull)", "Ben_More_(Crianlarich)", "Skiddaw"):
        (tmp_path / f"{title}.txt").write_text("A long climb.", "utf-8")
    records = pd.DataFrame({"name": ["Skiddaw", "Ben More (Mull)", "Ben More (Crianlarich)"]})
    assert documents_of(records, tmp_path) == [
        "Skiddaw",
        "Ben_More_(Mull)",
        "Ben_More_(Crianlarich)",
    ]


def test_a_script_without_spaces():
    texts = [{"text": "华山是陕西的一座山。"}, {"text": "泰山位于山东，高1545米。"}]
    assert documents_of([{"名": "泰山"}, {"名": "华山"}], texts, language="zh") == ["1", "0"]


def test_empty_names_and_texts_get_no_pair():
    documents = [make_document("9", [], None), *DOCUMENTS]
    assert documents_of([hill(""), hill("?"), HILLS[3]], documents) == [None, None, "3"]
    assert documents_of([hill("Zzz")], documents[:1], name="hill") == [None]


@pytest.mark.parametrize(
    ("records", "documents", "name", "message"),
    [
        (HILLS, DOCUMENTS, "peak", "no column 'peak'; set name to one of code, area, hill"),
        ([{"height": 5}], DOCUMENTS, None, "no column of the records names"),
        ([], DOCUMENTS, None, "no records"),
        (HILLS, [], None, "no documents"),
    ],
)
def test_mistakes(records, documents, name, message):
    with pytest.raises(GroundingError, match=message):
        pair(records, documents, name=name)
