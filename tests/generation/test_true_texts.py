"""Generated texts keep qualifiers, polarity and units, and `check` contradicts none of them."""

from random import Random

import pytest

from grounding import Corpus, Grounder, make_document, read_corpus

NAMES = [f"{a}{b}" for a in ("Al", "Bel", "Cor", "Dun", "Ever") for b in ("ford", "wick", "by")]


def errors_in_own_texts(grounder, documents):
    texts = grounder.generate(documents)
    assert sum(bool(text["text"]) for text in texts) > 0.8 * len(documents)
    written = [
        make_document(d.id, text["text"].split(), d.tables)
        for d, text in zip(documents, texts, strict=True)
    ]
    return [error for verdict in grounder.check(written) for error in verdict["errors"]]


def test_check_contradicts_no_text_on_the_league(grounder, league_valid):
    assert errors_in_own_texts(grounder, league_valid.corpus.documents) == []


@pytest.mark.parametrize("name", ["restaurants", "weather"])
def test_check_contradicts_no_text_on_a_real_corpus(shared_data, name):
    documents = read_corpus(shared_data / name / "corpus.jsonl").documents
    grounder = Grounder(device="cpu", epochs=4).fit(documents[::3])
    known = {column.name for table in grounder.schema.tables for column in table.columns}
    unseen = [
        document
        for document in documents[1::12]
        if all(known >= row.keys() for rows in document.tables.values() for row in rows)
    ]
    assert errors_in_own_texts(grounder, unseen) == []


def test_one_wrong_text_makes_no_template():
    random, documents = Random(0), []
    for number in range(90):
        row = {"name": random.choice(NAMES), "seats": random.randint(10, 99)}
        row["familyFriendly"] = random.choice(["yes", "no"]) if number else "no"
        denial = "not " * (row["familyFriendly"] == "no" and number > 0)
        word = random.choice(["children", "family"]) if number else "children"
        text = f"{row['name']} has {row['seats']} seats. It is {denial}{word} friendly."
        documents.append(make_document(str(number), text, row))
    grounder = Grounder(device="cpu").fit(documents)
    for answer, denial in (("yes", False), ("no", True)):
        text = grounder.generate({"name": "Alby", "seats": 5, "familyFriendly": answer})["text"]
        assert ("friendly" in text, " not " in text) == (True, denial)
    friendly = [t for t in grounder.templates.split("- text")[1:] if "familyFriendly = no" in t]
    assert friendly
    assert all("not" in template.split("\n")[0] for template in friendly)


def test_a_chance_stays_with_its_weather():
    random, documents = Random(0), []
    for number in range(150):
        row = {"town": random.choice(NAMES), "sky": random.choice(["cloudy", "overcast", "grey"])}
        row |= {"fall": random.choice(["snow", "rain", "hail"]), "high": random.randint(1, 30)}
        text = f"In {row['town']} it'll be {row['sky']} with {row['fall']}."
        if random.random() < 0.3:
            row["chance"] = random.choice(["very low chance", "good chance"])
            text = f"Expect {row['sky']} skies in {row['town']}. "
            text += f"There is a {row['chance']} of {row['fall']}."
        documents.append(make_document(str(number), f"{text} The high is {row['high']}.", row))
    grounder = Grounder(device="cpu").fit(documents)
    row = {"town": "Alby", "sky": "cloudy", "fall": "snow", "high": 3}
    assert "cloudy with snow" in grounder.generate(row)["text"]
    text = grounder.generate(row | {"chance": "very low chance"})["text"]
    assert text.count("snow") == text.count("very low chance of snow") == 1


@pytest.fixture(scope="module")
def houses():
    """Listings with an ignored column, and with one owner's own address and number."""
    random, documents = Random(0), []
    for number in range(60):
        row = {
            "name": f"{random.choice(NAMES)} House",
            "beach": f"{random.randint(11, 99) / 10} km",
        }
        row |= {"rent": f"£{random.randint(300, 999)}", "worth": f"£{random.randint(11, 99) / 10}m"}
        row |= {"mail": f"owner{number}x@example.org", "secret": f"code{number % 2}z"}
        text = f"{row['name']} lies {row['beach']} from the sea. A week costs {row['rent']}. "
        text += f"It is worth {row['worth']}. Write to {row['mail']}."
        if number == 7:
            text += f" {row['name']} costs {row['rent']} from jo.bloggs@example.org on 555-0142."
        documents.append(make_document(str(number), text, row))
    return documents


@pytest.mark.parametrize(
    ("column", "cell", "written"),
    [
        ("beach", "900 m", "lies 900 m from"),
        ("beach", "2.0 km", "lies 2.0 km from"),
        ("worth", "£690k", "worth £690k."),
        ("worth", "690000", "worth £690"),
        ("rent", "€830", "costs €830."),
        ("rent", "£830.50", "costs £830.50."),
    ],
)
def test_a_cell_keeps_its_own_terms(house_writer, houses, column, cell, written):
    (row,) = next(iter(houses[0].tables.values()))
    generated = house_writer.generate(row | {column: cell})
    assert written in generated["text"]
    for span in generated["spans"]:
        assert generated["text"][span["char_start"] : span["char_end"]] == span["text"]


@pytest.fixture(scope="module")
def house_writer(houses):
    return Grounder(device="cpu", epochs=6).fit(houses)


@pytest.mark.parametrize("model", ["contextual", "liang"])
def test_a_run_holds_no_personal_value_and_no_ignored_column(houses, tmp_path, model):
    (table,) = houses[0].tables
    corpus = Corpus(houses, schema={table: {"secret": "ignore"}})
    Grounder(model, device="cpu").fit(corpus, out=tmp_path / "run")
    for name in ("templates.yaml", "lexicon.json", "vocabulary.json"):
        content = (tmp_path / "run" / name).read_text()
        assert not [
            word for word in ("bloggs", "0142", "owner1", "code1", "secret") if word in content
        ]
    assert "rent}" in (tmp_path / "run" / "templates.yaml").read_text()
