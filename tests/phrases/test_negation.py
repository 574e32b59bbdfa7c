"""What a negation reaches, and what it denies."""

import pytest
import torch

from grounding import make_document
from grounding.corpus.language import Language
from grounding.encoded import Tokens, Trait
from grounding.encoding.negation import negation_scopes


def marked(text, trait, code="en"):
    document, language = make_document("", text, None, code), Language.load(code)
    traits = torch.tensor([language.form(token).traits for token in document.tokens])
    sentence = torch.tensor([n for n, (a, b) in enumerate(document.sentences) for _ in range(a, b)])
    bits = negation_scopes(document.tokens, Tokens(traits, traits, sentence, sentence * 0), code)
    return [token for token, own in zip(document.tokens, bits.tolist(), strict=True) if own & trait]


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("There is no piano. The pool is warm.", ["piano"]),
        ("It has a pool but no piano.", ["piano"]),
        ("There is no piano, but there is a pool.", ["piano"]),
        ("It has no piano and a large pool.", ["piano"]),
        ("The inn doesn't have a piano or a sauna.", ["piano", "sauna"]),
        ("There is no piano, sauna or pool.", ["piano", "sauna", "pool"]),
        ("It has neither a piano nor a sauna.", ["piano", "sauna"]),
        ("The inn lacks a piano.", ["piano"]),
        ("The inn lacks a piano and a sauna.", ["piano", "sauna"]),
        (
            "It comes without linen, towels and Sky channels.",
            ["linen", "towels", "Sky", "channels"],
        ),
        ("The inn lacks a piano and welcomes dogs.", ["piano"]),
        ("The inn lacks a piano and the sauna is shut.", ["piano"]),
        ("Without a car, guests walk.", ["car"]),
        ("A piano is not available.", ["piano"]),
        ("A piano and a sauna are not provided.", ["piano", "sauna"]),
        ("Piano: no", ["Piano"]),
        ("The garden is not large.", ["large"]),
        ("There is no fee for the sauna.", ["fee"]),
        ("It has not only a piano but a pool.", []),
        ("No, it is sunny.", []),
    ],
)
def test_what_is_denied(text, denied):
    assert marked(text, Trait.DENIED) == denied


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("Dogs cannot stay indoors.", True),
        ("Dogs and cats are not permitted.", True),
        ("It is not suitable for Dogs.", True),
        ("Dogs are banned.", True),
        ("Dogs are welcome, but there is no garden.", False),
        ("There is no garden and Dogs are welcome.", False),
    ],
)
def test_what_a_negation_reaches(text, negated):
    assert ("Dogs" in marked(text, Trait.NEGATED)) == negated


def test_another_language():
    assert marked("Es gibt kein Klavier, aber eine Sauna.", Trait.DENIED, "de") == ["Klavier"]


def test_a_prefix_denies_its_own_word_alone():
    assert marked("It has a non - removable lithium battery.", Trait.DENIED) == ["removable"]
