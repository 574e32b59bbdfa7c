"""The share of the written reports' claims whose query is among the candidates.

    python experiments/open_model/listed.py [REPORTS]

A claim counts if its operands are listed within the budget, and it is one of them, a rank, a
relation, or what two of them come to.
"""

import sys
from collections import Counter

import torch
from written import FOLDER, reports

from examples import labelled
from grounding.open.passage import Source
from grounding.open.pretrained import ENGLISH
from grounding.open.text import Analyser
from grounding.open.vectors import WordVectors


def main(folder: str) -> None:
    analyser, listed = Analyser("en", WordVectors(ENGLISH, torch.device("cpu"))), Counter()
    for report in reports(folder):
        source = Source(report.data, analyser)
        list(labelled(report, [False] * len(report.claims), source, analyser, listed))
    for name, figure in ("figures", True), ("other claims", False):
        found = [own[1] for own in listed.elements() if (own[0] == "figure") == figure]
        print(f"{name}: {sum(found) / len(found):.3f} of {len(found):,}")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else str(FOLDER))
