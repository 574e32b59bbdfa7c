"""The contextual model recovers what simulated corpora are known to hold."""

from dataclasses import replace

import pytest
import torch
from corpora import campsites, czech_inns, hills, laptops, value_f1

from grounding import Corpus, Grounder
from grounding.models.contextual.network import ContextNetwork


def cells(alignments, kinds):
    return {
        (alignment["id"], at, span["tag"], span["row"])
        for alignment in alignments
        for span in alignment["spans"]
        if span["kind"] in kinds
        for at in range(span["start"], span["end"])
    }


def test_numbers_get_their_tag_and_row_in_unseen_games(grounder, league_valid):
    found = cells(grounder.align(league_valid.corpus), {"number"})
    truth = cells(league_valid.truth, {"number"})
    assert 2 * len(found & truth) / (len(found) + len(truth)) > 0.97


def test_words_and_categories_get_their_cell(grounder, league_valid):
    found = cells(grounder.align(league_valid.corpus), {"word", "category"})
    for kind, recall in (("word", 0.85), ("category", 0.9)):
        truth = cells(league_valid.truth, {kind})
        assert len(found & truth) / len(truth) > recall


def test_the_lexicon_gives_the_values_that_a_phrase_claims(grounder):
    lexicon = {(entry.tag, entry.phrase): entry for entry in grounder.lexicon()}
    narrow = lexicon["team.PTS.delta", "edge"]
    assert narrow.low == 1
    assert narrow.high < 10
    assert lexicon["player.PTS.rank", "lead"].high == 1
    assert lexicon["player.START_POSITION", "bench"].categories == (None,)
    assert lexicon["player.REB", "board"].weight > 0.9


def test_copies_of_documents_teach_no_further_judgements(league):
    def judgements(documents, epochs):
        lexicon = Grounder(epochs=epochs, device="cpu").fit(documents).lexicon()
        return {e.phrase for e in lexicon if e.categories or (e.low, e.high) != (None, None)}

    games = league.corpus.documents[:30]
    copies = [replace(game, id=f"{copy}-{game.id}") for copy in range(8) for game in games]
    once = judgements(games, 14)
    assert len(judgements(copies, 6) - once) <= 2 < len(once)


def test_the_objective_rises(grounder):
    assert grounder.history[-1]["objective"] > grounder.history[0]["objective"]


@pytest.mark.parametrize("simulate", [campsites, czech_inns, hills, laptops])
def test_other_domains_need_no_settings(simulate):
    corpus, truth = simulate(seed=1)
    trained = Grounder(device="cpu").fit(simulate()[0])
    assert value_f1(trained.align(corpus), truth) > 0.95


def test_names_of_columns_and_tables_mean_nothing(league):
    def renamed(document):
        tables = {
            f"t{len(name)}{name[0]}": [
                {key if key == "_id" else key[::-1].lower(): cell for key, cell in row.items()}
                for row in rows
            ]
            for name, rows in document.tables.items()
        }
        return replace(document, tables=tables)

    def spans(documents):
        aligned = Grounder(epochs=2, device="cpu").fit(documents).align(documents)
        return [(s["start"], s["row"], s["probability"]) for a in aligned for s in a["spans"]]

    documents = league.corpus.documents[:40]
    assert spans([renamed(document) for document in documents]) == spans(documents)


def test_the_seed_alone_decides_the_weights(league):
    corpus = Corpus(league.corpus.documents[:30])
    first, again, other = (
        Grounder(epochs=1, seed=seed, device="cpu").fit(corpus).model.state_dict()
        for seed in (1, 1, 2)
    )
    assert all(torch.equal(first[name], again[name]) for name in first)
    assert not torch.equal(first["network.read.weight"], other["network.read.weight"])


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
def test_cuda_agrees_with_the_cpu(grounder, league_run, league, league_valid):
    kinds = {"number", "string", "category", "word"}
    expected = cells(grounder.align(league_valid.corpus), kinds)
    on_cuda = Grounder.load(league_run, device="cuda")
    assert len(cells(on_cuda.align(league_valid.corpus), kinds) ^ expected) < 0.002 * len(expected)
    assert len(on_cuda.check(league_valid.corpus)) == len(league_valid.corpus)
    trained = Grounder(device="cuda").fit(league.corpus)
    assert len(cells(trained.align(league_valid.corpus), kinds) ^ expected) < 0.1 * len(expected)


def test_a_column_that_training_has_given_up_is_won_back(monkeypatch):
    built = ContextNetwork.__init__

    def despairing(network, inventory, *arguments):
        built(network, inventory, *arguments)
        column = next(at for at, tag in enumerate(inventory.tags) if tag.column == "place")
        network.tag.bias.data[column] = -30

    monkeypatch.setattr(ContextNetwork, "__init__", despairing)
    corpus, truth = hills(seed=1)
    assert value_f1(Grounder(device="cpu").fit(hills()[0]).align(corpus), truth) > 0.95
