"""Encoded training corpora, kept by content."""

import hashlib
import inspect
import json
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import orjson
from safetensors import SafetensorError

from grounding.corpus.document import Corpus
from grounding.corpus.inference import infer_schema
from grounding.corpus.schema import Schema
from grounding.encoded import Encoded
from grounding.encoding.encoder import Encoder
from grounding.errors import GroundingError
from grounding.files import replacing
from grounding.plugins import Spec, resolve
from grounding.tags import Operator
from grounding.tags.columns import title_terms

_LIBRARIES = ("babel", "markdown-it-py", "pint", "simplemma", "spacy", "text2num")
KEPT = 8
"""Corpora in the cache. The one used longest ago makes way."""


def digest(corpus: Corpus, operators: Sequence[Spec], paraphrases: bool) -> str:
    """A hash of everything that encoding depends on, the code included."""
    hashed = hashlib.sha256()
    libraries = [version(name) for name in _LIBRARIES]
    settings = [corpus.language, corpus.schema, operators, paraphrases, libraries]
    hashed.update(json.dumps(settings, default=dict).encode())
    package = Path(__file__).parents[1]
    layers = ("values", "corpus", "tags", "encoding")
    sources = [source for layer in layers for source in package.glob(f"{layer}/**/*.py")]
    sources += package.glob("values/*.toml")
    for source in sorted([*sources, package / "encoded.py"]):
        hashed.update(source.read_bytes())
    for operator in operators:
        with suppress(OSError, TypeError):  # a class typed into a notebook has no file
            hashed.update(Path(inspect.getfile(resolve(operator, Operator))).read_bytes())
    for document in corpus:
        title = repr(title_terms(document, corpus.language))
        content = (document.text, title, document.tokens, document.sentence_starts, document.tables)
        try:
            hashed.update(orjson.dumps(content))
        except TypeError:  # cells that JSON does not hold
            hashed.update(repr(content).encode())
    return hashed.hexdigest()


def encode_corpus(
    corpus: Corpus, operators: Sequence[Spec], paraphrases: bool, entry: Path | None
) -> tuple[Encoder, Encoded]:
    """Fit an encoder and apply it, or read both from the cache's `entry`."""
    if entry:
        with suppress(OSError, ValueError, SafetensorError):
            saved = json.loads(entry.with_suffix(".json").read_bytes())
            encoded, _ = Encoded.load(entry.with_suffix(".safetensors"))
            entry.with_suffix(".json").touch()
            return Encoder.from_dict(saved, Schema.from_dict(saved["schema"])), encoded
    schema = infer_schema(corpus.documents, corpus.language, corpus.schema)
    encoder = Encoder.fit(corpus, schema, operators, paraphrases)
    encoded = encoder.encode(corpus.documents)
    if entry:
        with suppress(GroundingError, OSError, SafetensorError):  # training needs no cache
            _store(entry, encoder, encoded)
    return encoder, encoded


def _store(entry: Path, encoder: Encoder, encoded: Encoded) -> None:
    entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds users' words
    with replacing(entry.with_suffix(".safetensors")) as scratch:
        encoded.save(scratch, encoder.inventory)
    with replacing(entry.with_suffix(".json")) as scratch:
        scratch.write_text(json.dumps({**encoder.to_dict(), "schema": encoder.schema.to_dict()}))
    entries = sorted(entry.parent.glob("[0-9a-f]" * 64 + ".json"), key=lambda p: p.stat().st_mtime)
    for old in entries[:-KEPT]:
        old.unlink()
        old.with_suffix(".safetensors").unlink()
