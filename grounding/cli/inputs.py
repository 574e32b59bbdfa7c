"""The corpus, the run and the output file that a config names."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from omegaconf import DictConfig, OmegaConf

from grounding.cli.console import say, tracked, working
from grounding.corpus.document import Corpus, Document
from grounding.corpus.ignoring import correcting, ignored_in, ignoring, without_ignored
from grounding.corpus.overrides import load_overrides
from grounding.corpus.readers import corpus_name, stream_documents
from grounding.corpus.readers.texts import TEXT_FILES
from grounding.errors import GroundingError

if TYPE_CHECKING:
    from grounding.grounder import Grounder


def plain(node: Any) -> Any:
    """A part of a config as plain dicts and lists."""
    return OmegaConf.to_container(node, resolve=True) if OmegaConf.is_config(node) else node


def load_grounder(config: DictConfig) -> "Grounder":
    """The trained model in `run`. Mistaken paths are refused first, as importing torch is slow."""
    if not config.run:
        raise GroundingError("give run=FOLDER, the folder that python -m grounding.train wrote")
    run = Path(str(config.run)).expanduser()
    if not os.path.isdir(run):
        raise GroundingError(f"there is no run folder {run}; give the `out` of a training")
    if "data" in config:
        data_name(config)
    from grounding.grounder import Grounder

    named = {key: plain(config.get(key)) for key in ("trust", "encoder")}
    if config.get("operators"):
        say("operators has no effect here: a run keeps those that it was trained with")
    return Grounder.load(run, device=config.get("device", "auto"), **named)


def open_grounder(config: DictConfig) -> "Grounder":
    """The open model, which needs no run."""
    data_name(config)
    operators, language = operator_specs(config), config.data.language
    from grounding.grounder import Grounder

    say("No run was given, so the open model reads the data by its headers")
    options = {"language": language, "encoder": config.encoder}
    return Grounder("open", operators=operators, seed=0, device=str(config.device), **options)


def operator_specs(config: DictConfig) -> list[dict[str, Any]] | None:
    """The `operators` option."""
    specs = plain(config.get("operators"))
    if not isinstance(specs or [], list) or not all(isinstance(s, dict) for s in specs or []):
        raise GroundingError("operators must be a list such as [{_target_: grounding.tags.Delta}]")
    return specs


def data_name(config: DictConfig) -> str:
    """What to call the data in messages. It must exist."""
    return corpus_name(config.data.path, config.data.format, str(config.split))


def load_corpus(config: DictConfig, grounder: "Grounder | None" = None) -> Corpus:
    """The corpus that `data` and `split` name. Its language defaults to the grounder's."""
    say(f"Reading {data_name(config)}")
    documents = stream_documents(**_reader_options(config, grounder))
    return corpus_of(list(tracked(documents, "read")), config, grounder)


def corpus_of(documents: list[Document], config: DictConfig, grounder: "Grounder | None") -> Corpus:
    """The documents as a corpus, less the columns that `data.schema` or the grounder ignores."""
    language = config.data.language or (grounder.language if grounder else "en")
    overrides = load_overrides(plain(config.data.schema))
    corpus = Corpus(documents, language, data_name(config), overrides)
    if grounder is None:
        return without_ignored(corpus)
    marked = ignored_in(overrides)
    kept = ignoring(documents, marked, grounder.ignored)
    kept = ignoring(kept, grounder.ignored, grounder.ignored, grounder.schema)
    return replace(corpus, documents=list(kept))


def stream_corpus(
    config: DictConfig, grounder: "Grounder | None" = None, with_text: bool = True
) -> Iterator[Document]:
    """The documents of `load_corpus`, one at a time."""
    say(f"Reading {data_name(config)}")
    with working(lambda: "reading"):  # a file that is one text's data is read at once
        documents = stream_documents(**_reader_options(config, grounder), with_text=with_text)
    overrides = load_overrides(plain(config.data.schema))
    if grounder is None or not overrides:
        return documents
    marked = ignored_in(overrides)
    documents = ignoring(documents, marked, grounder.ignored)
    if not grounder.schema.tables:
        return correcting(documents, overrides)
    if overrides != {table: dict.fromkeys(names, "ignore") for table, names in marked.items()}:
        say("Of data.schema, only `ignore` has an effect here: a run keeps the schema it learnt")
    return documents


def _reader_options(config: DictConfig, grounder: "Grounder | None") -> dict[str, Any]:
    options = {"split": str(config.split)}
    if grounder is not None:
        options["language"] = grounder.language
        if len(grounder.schema.tables) == 1:
            options["table"] = grounder.schema.tables[0].name
    data = plain(config.data)
    del data["schema"]
    return (
        options | {"source": data.pop("path")} | {k: v for k, v in data.items() if v or v is False}
    )


def output_path(config: DictConfig, suffixes: Sequence[str], key: str = "out") -> Path | None:
    """The file to write, if there is one. It has one of the `suffixes`, and is not an input."""
    if not config[key]:
        return None
    out = Path(str(config[key])).expanduser()
    if out.suffix.lower() not in suffixes:
        raise GroundingError(f"{key}={out} must end in {' or '.join(suffixes)}")
    if os.path.isdir(out):
        raise GroundingError(f"{key}={out} is a folder; give a file")
    others = {name: value for name, value in plain(config).items() if name != key}
    for name, path in _named_paths(others):
        if _belongs_to(out, path, name):
            raise GroundingError(
                f"{key}={out} would replace what {name} names; choose another file"
            )
    return out


def _named_paths(options: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Path]]:
    for name, value in options.items():
        if isinstance(value, dict):
            yield from _named_paths(value, f"{prefix}{name}.")
        for text in value if isinstance(value, list) else [value]:
            if isinstance(text, str) and os.path.exists(os.path.expanduser(text)):
                yield f"{prefix}{name}", Path(text).expanduser()


def _belongs_to(out: Path, source: Path, option: str) -> bool:
    """Whether `out` is the input `source`, or one of the files that are read from that folder."""
    if not os.path.exists(out):
        return False
    if not source.is_dir():
        return out.samefile(source)
    is_read = out.name == "metrics.jsonl" or out.suffix == ".json"
    if option not in ("run", "data.path"):
        is_read = out.suffix.lower() in TEXT_FILES
    return is_read and out.resolve().is_relative_to(source.resolve())
