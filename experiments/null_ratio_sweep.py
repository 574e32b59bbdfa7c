"""Word-level accuracy of the paper's model for each NULL ratio.

python experiments/null_ratio_sweep.py ROTOWIRE_DIR LABELS.jsonl
"""

import argparse
import tempfile
from pathlib import Path

from omegaconf import OmegaConf

from grounding import Grounder, read_corpus
from grounding.metrics.labels import read_lines
from grounding.metrics.words import Synonyms, score_alignments

RATIOS = (None, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rotowire", help="the folder of train.json and valid.json")
    parser.add_argument("labels", help="word labels for some of valid.json")
    arguments = parser.parse_args()
    labels = read_lines(arguments.labels)
    labelled = {line["id"] for line in labels}
    train = read_corpus(arguments.rotowire)
    valid = [d for d in read_corpus(arguments.rotowire, split="valid") if d.id in labelled]
    synonyms = Synonyms(**OmegaConf.load(Path(__file__).parents[1] / "conf/evaluate.yaml").synonyms)

    print("| NULL ratio | precision | recall | F1 | NULL share | infeasible sentences |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as cache:
        for ratio in RATIOS:
            grounder = Grounder("semi_hmm", null_ratio=ratio).fit(train, cache=Path(cache))
            scores = score_alignments(labels, grounder.align(valid), synonyms)["tag_paper"]
            last = grounder.history[-1]
            figures = (scores["p"], scores["r"], scores["f1"], last["null_share"])
            cells = [ratio or "none", *(f"{x:.3f}" for x in figures), last.get("infeasible", "")]
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
