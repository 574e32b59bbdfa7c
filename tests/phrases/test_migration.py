"""The rules and paraphrases of a run of format 1 become meanings."""

import json
import shutil
from pathlib import Path

from grounding import Grounder, read_corpus

RUNS = Path(__file__).parents[1] / "runs"
RUN = RUNS / "format-1" / "contextual"


def test_every_saved_claim_is_kept():
    def claims(entries):
        fields = ("tag", "phrase", "low", "high")
        return {(*map(e.get, fields), *(e.get("categories") or ())) for e in entries}

    saved = json.loads((RUN / "lexicon.json").read_text())
    saved = claims(entry for entry in saved if entry.keys() & {"low", "high", "categories"})
    assert saved
    assert saved <= claims(map(vars, Grounder.load(RUN, "cpu").lexicon()))


def test_a_paraphrase_of_the_glossary_is_aligned_and_checked(tmp_path):
    run = shutil.copytree(RUN, tmp_path / "run")
    vocabulary = json.loads((run / "vocabulary.json").read_text())
    tag = Grounder.load(RUN, "cpu").encoder.tagset.index["game.DAY"]
    day = vocabulary["categories"]["game.DAY"][0]
    vocabulary["glossary"]["paraphrases"]["evening"] = [[tag, day, 0.99, 30, False]]
    (run / "vocabulary.json").write_text(json.dumps(vocabulary))
    grounder, game = Grounder.load(run, "cpu"), read_corpus(RUNS / "documents.jsonl").documents[0]
    team = game.tables["team"][0]
    text = f"The {team['NAME']} had {team['AST']} assists this evening."
    true, false = (
        game.tables | {"game": [{"DAY": own}]} for own in vocabulary["categories"]["game.DAY"][:2]
    )
    spans = grounder.align(text, true)["spans"]
    assert ("evening", "game.DAY") in [(span["text"], span["tag"]) for span in spans]
    assert grounder.check(text, true)["errors"] == []
    assert [error["text"] for error in grounder.check(text, false)["errors"]] == ["evening"]
