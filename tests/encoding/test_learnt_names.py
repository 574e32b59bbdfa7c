"""Names that texts give in other words than the table's, in a simulated Czech corpus."""

import random

import pytest

from grounding import Grounder, read_corpus

TRANSLATED = {
    "Charles Bridge": "Karlova mostu",
    "Prague Castle": "Pražského hradu",
    "Powder Tower": "Prašné brány",
    "Wenceslas Square": "Václavského náměstí",
    "Peace Square": "náměstí Míru",
    "Lesser Town": "Malé Strany",
    "The Castle Steps": "Zámeckých schodů",
    "Royal Game Reserve": "Stromovky",
}
INFLECTED = {"Vyšehrad": "Vyšehradu", "Petřín": "Petřína", "Rudolfinum": "Rudolfina"}
NAMES = ["Atelier", "Ferdinanda", "Baráčnická", "Savoy", "Kočár", "Švejk", "Ananta"]
WORDINGS = [
    "Restaurace {name} leží {by} {sight} a oběd stojí {price} korun.",
    "{name} najdete {by} {sight}. Oběd stojí {price} korun.",
    "Za {price} korun se {by} {sight} najíte v podniku {name}.",
    "Podnik {name} {by} {sight} nabízí oběd za {price} korun.",
]


def simulate(sights, wordings, size, seed):
    draw = random.Random(seed)
    for _ in range(size):
        near, by = draw.choice(list(sights)), draw.choice(["nedaleko", "poblíž", "blízko", "u"])
        row = {"name": draw.choice(NAMES), "near": near, "price": draw.randrange(90, 400)}
        yield row | {"text": draw.choice(wordings).format(**row, by=by, sight=sights[near])}


@pytest.mark.parametrize(
    ("sights", "wordings"),
    [(TRANSLATED | INFLECTED, WORDINGS), (TRANSLATED, WORDINGS[-1:])],
    ids=["some are translated", "all are, in one wording"],
)
def test_a_learnt_name_is_found_whole(sights, wordings, tmp_path):
    training = read_corpus(simulate(sights, wordings, 250, 0), language="cs")
    Grounder(device="cpu").fit(training, out=tmp_path / "run")
    rows = list(simulate(sights, wordings, 40, 1))
    records = Grounder.load(tmp_path / "run").align(read_corpus(rows, language="cs"))
    values = ([s for s in record["spans"] if s["kind"] != "word"] for record in records)
    found = [[s["text"] for s in spans if s["tag"] == "record.near"] for spans in values]
    assert found == [[sights[row["near"]]] for row in rows]
