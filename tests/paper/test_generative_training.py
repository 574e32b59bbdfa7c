"""EM for the semi-HMM and the Liang baseline."""

import copy
from itertools import pairwise
from pathlib import Path

import pytest
import torch
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf
from torch.testing import assert_close

from grounding import Grounder
from grounding.cli.configs import CONF
from grounding.corpus.text import make_document
from grounding.errors import GroundingError
from grounding.lattice import NULL, Constraint, Inequality, regularize
from grounding.models import semi_hmm
from grounding.models.base import Model
from grounding.models.generative.reading import Reading
from grounding.models.liang import Liang
from grounding.models.semi_hmm import SemiHMM
from grounding.models.workers import Workers
from grounding.plugins import instantiate

SHORT = {"epochs": 4, "warmup": 2}
SCOPES = [(SemiHMM, "sentence"), (SemiHMM, "corpus"), (Liang, "sentence")]


def train(model, corpus):
    trainer = model.trainer(corpus, Workers(), 0)
    return [trainer.run_epoch(epoch) for epoch in range(trainer.epochs)]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (SemiHMM, {"families": {"words": None}}),
        (SemiHMM, {"families": {"words": None}, "null_ratio": 0.8, "null_mode": "with"}),
        (SemiHMM, {"families": {"words": None}, "null_ratio": None, "max_span": 3}),
        (SemiHMM, {"families": {"words": None}, "null_scope": "corpus"}),
        (Liang, {}),
        (Liang, {"null_ratio": 0.7}),
    ],
)
def test_exact_m_steps_raise_the_objective_at_every_epoch(small_league, kind, options):
    inventory, corpus = small_league
    if kind is SemiHMM:  # the one step that is a new start and no M-step
        options = {**options, "initial_repeat": 0}
    history = train(kind(inventory, epochs=8, warmup=3, **options), corpus)
    assert all(b["objective"] > a["objective"] for a, b in pairwise(history))


def test_the_null_ratio_is_met_and_reported(small_league):
    inventory, corpus = small_league
    free = train(SemiHMM(inventory, null_ratio=None, **SHORT), corpus)[-1]
    held = train(SemiHMM(inventory, null_ratio=0.4, **SHORT), corpus)[-1]
    assert free["null_share"] < 0.3 < 0.39 < held["null_share"] < 0.42
    assert held["dual_null_ratio"] > 0 == held["unconverged"]
    assert "violation" not in free
    # Names and numbers that match a cell are never NULL, so most sentences cannot meet this.
    strict = train(SemiHMM(inventory, null_ratio=0.99, **SHORT), corpus)[-1]
    assert strict["infeasible"] > 10 * held["infeasible"]
    assert strict["violation"] > 1 > held["violation"]
    assert strict["satisfied"] < 0.5 < 0.98 < held["satisfied"]


def null_words(model, corpus):
    """[sentence]: the expected NULL words under which the model aligns, and all the words."""
    reading = Reading.of(corpus, model.inventory)
    found = []
    for linked, _, _ in model.link(reading, reading.for_training()[0]):
        scores = model.scores(linked, linked.emit(model.families))
        arguments = linked.packing, model.chain(linked.states), linked.inequalities
        spans = regularize(scores, *arguments, solver=model.solver).posterior.spans
        null = spans[0, :, torch.tensor(linked.states.tags) < 0].sum(1) * linked.words[0]
        found.append(torch.stack([linked.packing.add_up(null), reading.words[linked.sentences]]))
    return torch.cat(found, 1)


def configured(experiment, inventory):
    """The model of `+exp=`."""
    with initialize_config_dir(str(CONF), version_base=None):
        spec = OmegaConf.to_container(compose("train", [f"+exp={experiment}"]).model)
    return instantiate(spec, Model, inventory)


@pytest.mark.parametrize("exp", ["semi_hmm_pr", "hmm_pr", "no_transition", "no_skip", "liang09_pr"])
def test_the_papers_constraint_holds_in_nearly_every_sentence(small_league, exp):
    inventory, corpus = small_league
    model = configured(exp, inventory)
    assert train(model, corpus)[-1]["satisfied"] >= 0.98
    null, words = null_words(model, corpus)
    assert (null >= words / 2 - 0.251).float().mean() >= 0.98


def test_the_soft_constraint_holds_for_the_corpus_and_frees_its_sentences(small_league):
    inventory, corpus = small_league
    model, opened = (configured("semi_hmm_soft_pr", inventory) for _ in range(2))
    shares = [metrics["null_share"] for metrics in train(model, corpus)]
    assert shares == pytest.approx([0.5] * 10, abs=1e-3)
    opened.restore(model.state_dict())
    null, words = null_words(opened, corpus)
    assert (null.sum() / words.sum()).item() == pytest.approx(0.5, abs=1e-3)
    assert (null < words / 2 - 0.5).float().mean() > 0.1


@pytest.mark.parametrize(("ratio", "dual"), [(0, 0), (1, 10)])
def test_the_corpus_dual_stays_within_its_bounds(small_league, ratio, dual):
    model = Liang(small_league[0], null_ratio=ratio, null_scope="corpus", epochs=1)
    assert train(model, small_league[1])[0]["dual_corpus"] == dual


@pytest.mark.parametrize("kind", [SemiHMM, Liang])
def test_batches_and_groups_do_not_change_the_result(small_league, kind, monkeypatch):
    inventory, corpus = small_league
    whole = kind(inventory, null_ratio=None, **SHORT)
    expected = train(whole, corpus)
    monkeypatch.setattr(semi_hmm, "_WORTH_A_BATCH", 1)
    pieces = kind(inventory, null_ratio=None, batch_megabytes=1, **SHORT)
    assert train(pieces, corpus)[-1] == pytest.approx(expected[-1], rel=1e-5)
    assert_close(pieces.state_dict(), whole.state_dict(), rtol=1e-2, atol=1e-3)


@pytest.mark.parametrize(("kind", "scope"), SCOPES)
def test_a_restored_training_goes_on_exactly(small_league, kind, scope):
    inventory, corpus = small_league
    first, second = (kind(inventory, null_ratio=0.5, null_scope=scope, **SHORT) for _ in range(2))
    trainer, resumed = (model.trainer(corpus, Workers(), 0) for model in (first, second))
    for epoch in range(3):
        trainer.run_epoch(epoch)
    second.restore(copy.deepcopy(first.state_dict()))
    resumed.restore(trainer.state())
    assert resumed.run_epoch(3) == trainer.run_epoch(3)
    assert_close(second.state_dict(), first.state_dict(), rtol=0, atol=0)


@pytest.mark.parametrize(("kind", "scope"), SCOPES)
def test_no_tensor_is_made_on_the_default_device(small_league, kind, scope):
    inventory, corpus = small_league
    model = kind(inventory, null_ratio=0.5, null_scope=scope, epochs=2, warmup=1)
    with torch.device("meta"):
        train(model, corpus)
        spans = model.decode(corpus)
    assert all(tensor.is_cpu for tensor in (*spans.parts().values(), *model.buffers()))


class RarelyDeltas(Constraint):
    def inequalities(self, sentences):
        deltas = [i for i, name in enumerate(sentences.tags) if name.endswith(".delta")]
        features = sentences.words[..., None].expand(-1, -1, len(deltas))
        return [Inequality(deltas, features, 0 * sentences.lengths)]


@pytest.mark.parametrize("kind", [SemiHMM, Liang])
def test_a_constraint_of_ones_own_holds_in_training_and_decoding(small_league, kind):
    inventory, corpus = small_league
    deltas = torch.tensor([tag.operator == "delta" for tag in inventory.tags])
    own = [{"_target_": f"{__name__}.RarelyDeltas"}]
    free, held = (kind(inventory, null_ratio=0.3, constraints=c, **SHORT) for c in ([], own))
    train(free, corpus)
    assert train(held, corpus)[-1]["dual_rarely_deltas"] > 0
    assert deltas[held.decode(corpus).tag].sum() < deltas[free.decode(corpus).tag].sum() / 2


class Untagged(Constraint):
    """No tag takes these words."""

    seen = []

    def __init__(self, words):
        self.words = words

    def inequalities(self, sentences):
        Untagged.seen += sentences.texts()
        tags = range(NULL + 1, len(sentences.tags))
        return [Inequality(tags, sentences.count(self.words)[..., None], 0 * sentences.lengths)]


def test_a_constraint_sees_the_words():
    documents = [
        make_document(
            str(i),
            f"{'so ' * (i % 4)}Blue Lake Inn was {word} with {i + 2} beds".split(),
            [{"name": "Blue Lake Inn", "size": size, "beds": i + 2}],
        )
        for i, (size, word) in enumerate([("small", "cosy"), ("large", "roomy")] * 20)
    ]

    def tagged(words):
        own = [{"_target_": f"{__name__}.Untagged", "words": words}]
        grounder = Grounder("semi_hmm", null_ratio=None, constraints=own, tolerance=0.01, **SHORT)
        lines = grounder.fit(documents).align(documents)
        return {word for line in lines for span in line["spans"] for word in span["text"].split()}

    assert tagged(["roomy"]) & {"cosy", "roomy"} == {"cosy"}
    assert tagged(["cosy"]) & {"cosy", "roomy"} == {"roomy"}
    assert ["so", "blue", "lake", "inn", "be", "roomy", "with"] in [t[:7] for t in Untagged.seen]


def test_only_numeric_tags_start_out_repeating(small_league):
    inventory, _ = small_league
    model = SemiHMM(inventory, initial_repeat=0.5)
    model.start_transitions(model.new_transition_counts())
    names, matrix = model.transition_matrix()
    repeating = {name for name, own in zip(names, matrix.diagonal(), strict=True) if own > 0.5}
    assert repeating == {tag.name for tag in inventory.tags if tag.kind == "number"}
    assert_close(matrix.sum(1), torch.ones(len(names)))


@pytest.mark.parametrize(("options", "bound"), [({}, 3.5), ({"max_dual": 6}, 6)])
def test_weights_of_format_1_keep_the_settings_that_trained_them(small_league, options, bound):
    inventory, corpus = small_league
    then = SemiHMM(inventory, max_dual=bound, families={"words": {"prior": 0}}, **SHORT)
    train(then, corpus)
    weights = {k: v for k, v in then.state_dict().items() if not k.endswith(("max_dual", "prior"))}
    opened, saved_again = (SemiHMM(inventory, **options) for _ in range(2))
    opened.restore(weights)
    saved_again.restore(opened.state_dict())
    for model in (opened, saved_again):
        assert_close(model.decode(corpus).parts(), then.decode(corpus).parts(), rtol=0, atol=0)


@pytest.mark.parametrize(
    ("run", "bound"),
    [("1/semi_hmm", 3.5), ("1/liang", 3.5), ("2/semi_hmm", 1.75), ("2/liang", 3.5)],
)
def test_a_released_run_keeps_the_bound_that_was_its_default(run, bound):
    grounder = Grounder.load(Path(__file__).parents[1] / f"runs/format-{run}", "cpu")
    assert grounder.model.solver.max_dual == bound


def test_no_transitions_keeps_the_chain_uniform(small_league):
    model = SemiHMM(small_league[0], transitions=False, **SHORT)
    train(model, small_league[1])
    names, matrix = model.transition_matrix()
    assert_close(matrix, torch.full_like(matrix, 1 / len(names)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_span": 0}, "max_span is 0"),
        ({"max_span": 99}, "limit is 16"),
        ({"epochs": "ten"}, "epochs is 'ten'"),
        ({"null_ratio": 50}, "share from 0 to 1"),
        ({"null_mode": "without"}, "choose skip or with"),
        ({"null_scope": "text"}, "choose sentence or corpus"),
        ({"null_rato": 0.5}, "no option null_rato"),
        ({"families": {"untagged": None}}, "cannot be removed"),
        ({"families": {"numbers": {"floor": 2}}}, "initial deviation"),
        ({"families": {"word": {"smoothing": 2}}}, "families.word needs a _target_"),
        ({"families": {"half": {"_target_": "mine.Half"}}}, "rename the family"),
        ({"families": ["mine.Family"]}, "maps names to"),
        ({"constraints": {"_target_": "mine.Rule"}}, "a list of"),
        ({"constraints": [{"_target_": "pathlib.Path"}]}, "subclass of Constraint"),
    ],
)
def test_a_wrong_option_is_named(small_league, options, message):
    with pytest.raises(GroundingError, match=message):
        SemiHMM(small_league[0], **options)
