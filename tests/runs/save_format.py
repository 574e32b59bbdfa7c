"""Save this version's run of each model, before the release of a new format.

python tests/runs/save_format.py
"""

import json
from pathlib import Path

from grounding import Grounder, read_corpus
from grounding.corpus.league import simulate_league
from grounding.models.storage import FORMAT

HERE = Path(__file__).parent

if __name__ == "__main__":
    games, documents = (
        simulate_league("train").corpus.documents[:40],
        read_corpus(HERE / "documents.jsonl"),
    )
    for model, options in {"contextual": {"width": 16}, "liang": {}, "semi_hmm": {}}.items():
        folder = HERE / f"format-{FORMAT}" / model
        grounder = Grounder(model, device="cpu", **options).fit(games, out=folder)
        spans = [
            (line["id"], span["start"], span["tag"], span["row"])
            for line in grounder.align(documents)
            for span in line["spans"]
        ]
        folder.with_suffix(".json").write_text(json.dumps(spans) + "\n")
