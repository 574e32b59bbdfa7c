"""Words judged against the cell that they state."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from grounding.open import deberta
from grounding.open.entailment import ADAPTER, AGREES, CONTRADICTS, UNRELATED, Case, Entailment


def case(key, values, marked):
    start, end = marked.index("["), marked.index("]") - 1
    return Case(key, values, marked.replace("[", "").replace("]", ""), start, end)


SHUT = "The kiosk [stays shut] on Sundays."
JUDGED = [
    (case("open_sundays", (False,), SHUT), AGREES),
    (case("open_sundays", (True,), SHUT), CONTRADICTS),
    (case("roof colour", ("green",), SHUT), UNRELATED),
    (case("status", ("DENIED",), "Your request was [turned down]."), AGREES),
    (case("status", ("APPROVED",), "Your request was [turned down]."), CONTRADICTS),
    (case("equipment", ("stage", "piano"), "The hall has [no piano]."), CONTRADICTS),
    (case("equipment", ("stage", "projector"), "The hall has [no piano]."), AGREES),
    (case("sky", ("clear sky", "few clouds"), "Expect [snow] on Friday."), CONTRADICTS),
    (case("sky", ("clear sky", "light snow"), "Expect [snow] on Friday."), AGREES),
    (case("discount", (None,), "There is [no discount] this year."), AGREES),
    (case("open fines", ("0",), "You have [unpaid fines]."), CONTRADICTS),
]
CASES = [own for own, _ in JUDGED]
LONGEST = Case("§ " * 300, ("§ " * 300,), "§ " * 900, 600, 1200)


class Precise(Entailment):
    def precision(self):
        return torch.float32


@pytest.fixture(scope="module")
def judge():
    return Precise(deberta.load(), torch.device("cpu"))


def test_half_the_digits_give_the_same_verdicts(judge):
    class Halved(Entailment):
        def precision(self):
            return torch.bfloat16

    halved = Halved(judge.model, torch.device("cpu"))(CASES)
    assert np.exp(halved) == pytest.approx(np.exp(judge(CASES)), abs=0.05)


def test_the_cell_decides_the_verdict(judge):
    judged = judge(CASES)
    assert judged.argmax(1).tolist() == [label for _, label in JUDGED]
    assert np.exp(judged).sum(1) == pytest.approx(1, abs=1e-5)


def test_the_network_gives_what_transformers_does(judge):
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

    weights, adapter = dict(judge.model.weights), load_file(ADAPTER)
    for name in {name.removesuffix(".up").removesuffix(".down") for name in adapter}:
        parts = [adapter[key].float() for key in (f"{name}.up", f"{name}.down") if key in adapter]
        weights[name] = weights.get(name, 0) + (
            torch.mm(*parts) if parts else adapter[name].float()
        )
    with torch.device("meta"):
        config = DebertaV2Config(**judge.model.config | {"type_vocab_size": 2})
        theirs = DebertaV2ForSequenceClassification(config).eval()
    assert not theirs.load_state_dict(weights, strict=False, assign=True).missing_keys
    cases = [judge.tokenize(own) for own in (CASES[0], LONGEST, CASES[5])]
    with torch.no_grad():
        for (ids, claim, _), ours in zip(cases, judge.logits(cases), strict=True):
            places = torch.arange(len(ids))[None]
            roles = ((places >= claim.start) & (places < claim.stop)).long()
            logits = theirs(torch.tensor([ids]), token_type_ids=roles, position_ids=places).logits
            named = [config.label2id[name] for name in ("entailment", "contradiction", "neutral")]
            assert torch.allclose(ours, logits[0, named], atol=1e-3)


@pytest.mark.parametrize("length, reach", [(8, 7), (8, 6), (24, 3)])
def test_places_beyond_reach_count_as_that_far(length, reach):
    scores = torch.arange(6.0 * length * (2 * reach + 1)).view(2, 3, length, -1)
    place = torch.arange(length)
    ahead = (place - place[:, None]).clamp(-reach, reach) + reach
    assert torch.equal(deberta._by_place(scores), scores.gather(3, ahead.expand(2, 3, -1, -1)))


def test_a_case_is_judged_alike_in_any_batch_and_thread(judge):
    with ThreadPoolExecutor(3) as pool:
        alone = np.concatenate(list(pool.map(judge, [[own] for own in CASES])))
    together = judge([LONGEST, *CASES, *CASES])
    assert together[1:] == pytest.approx(np.tile(alone, (2, 1)), abs=1e-3)
    assert judge([]).shape == (0, 3)


def test_a_long_list_is_searched_and_what_is_unread_contradicts_nothing(judge):
    guests = tuple(f"Guest {number}" for number in range(2000))
    found, absent = judge(
        [
            case("speakers", (*guests, "Ines Okafor"), "The speakers include [Ines Okafor]."),
            case("speakers", guests, "The speakers include [Ines Okafor]."),
        ]
    )
    assert found.argmax() == AGREES
    assert np.exp(absent[CONTRADICTS]) < 0.05


def test_only_the_words_near_the_claim_are_read(judge):
    near = (
        "as the sign by the door has said for some years now, if you look, the kiosk [stays shut]"
    )
    one, other = judge([case("open", (False,), far * 40 + near) for far in ("rain ", "not so ")])
    assert one == pytest.approx(other, abs=1e-4)


@pytest.mark.parametrize("values", [(), ("",), ("\ud800",), ("x" * 5000,), (True, None, "0")])
def test_any_cell_is_judged(judge, values):
    assert np.isfinite(judge([Case("", values, "", 0, 0)])).all()
