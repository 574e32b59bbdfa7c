"""Precision, recall and Dice, on cases worked by hand."""

from dataclasses import astuple

import pytest

from grounding import GroundingError
from grounding.metrics.selection import score_selection


def label(*wanted, **more):
    marked = [{"start": 4 * i, "end": 4 * i + 4, "states_data": w} for i, w in enumerate(wanted)]
    return {"id": "d", "sentences": marked, **more}


def output(*places, cells=()):
    own = [{"tag": tag, "row": row} for tag, row in cells]
    chosen = [{"start": a, "end": b, "selected": True, "cells": own} for a, b in places]
    ignored = {"start": 0, "end": 99, "selected": False, "cells": [{"tag": "x", "row": "0"}]}
    return {"id": "d", "sentences": [*chosen, ignored]}


def test_a_sentence_counts_when_over_half_of_it_is_selected():
    score = score_selection([label(True, True, False, True)], [output((0, 6), (9, 12))])
    assert astuple(score) == pytest.approx((1 / 2, 1 / 3, 2 / 5, None, 1))


def test_dice_takes_any_alternative_and_any_row_and_only_required_words():
    words = [
        {"required": True, "cells": [["a", "0"], ["b", "0"]]},
        {"required": True, "cells": [["day", "-"]]},
        {"required": True, "cells": [["c", "1"]]},
        {"required": False, "cells": [["e", "0"]]},
    ]
    said = output((0, 4), cells=[("b", "0"), ("day", "7"), ("c", "2"), ("e", "0")])
    assert score_selection([label(True, words=words)], [said]).dice == pytest.approx(4 / 7)


def test_cells_may_be_labelled_by_sentence():
    marked = label(True)
    marked["sentences"][0]["cells"] = [{"tag": "a", "row": 0}, {"tag": "b", "row": 0}]
    said = output((0, 4), cells=[("a", "0")])
    assert score_selection([marked], [said]).dice == pytest.approx(2 / 3)


def test_a_malformed_label_is_named():
    with pytest.raises(GroundingError, match="of d lacks 'sentences'"):
        score_selection([{"id": "d"}], [output()])
