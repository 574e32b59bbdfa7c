"""python -m grounding.generate"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from omegaconf import DictConfig

from grounding.cli import command
from grounding.cli.configs import root_config
from grounding.cli.console import counted, say, tracked
from grounding.cli.inputs import load_grounder, output_path, plain, stream_corpus
from grounding.corpus.limits import listing
from grounding.errors import GroundingError
from grounding.files import replacing
from grounding.report.tabular import write_jsonl
from grounding.report.terminal import printable

if TYPE_CHECKING:
    from grounding.generation import Generated
    from grounding.grounder import Grounder


def run(config: DictConfig) -> None:
    """Write a text for each document's tables, from the templates that training induced.

    A run of the contextual model says only what the tables show. A run of the paper's models
    generates as section 5 of Qin et al. does.
    """
    out = output_path(config, (".txt", ".jsonl"))
    grounder = load_grounder(config)
    if config.get("model") and config.model._target_ != grounder.spec["_target_"]:
        raise GroundingError(
            f"{config.run} was trained with another model than +exp names, and a run's "
            "templates follow its model; leave +exp out, or train with it"
        )
    texts = grounder.generate_stream(
        stream_corpus(config, grounder, with_text=False),
        templates=config.templates and str(config.templates),
        length=config.length,
        plan=_plan(config, grounder),
    )
    if out is None:
        for text in _reported(texts):
            print(printable(text["text"]))
        return
    texts = tracked(texts, "done")
    if out.suffix.lower() == ".jsonl":
        write_jsonl(out, _reported(texts))
    else:
        with (
            replacing(out) as scratch,
            scratch.open("w", encoding="utf-8", errors="replace") as file,
        ):
            file.writelines(text["text"] + "\n" for text in _reported(texts))
    say(f"Wrote {out}")


def _plan(config: DictConfig, grounder: "Grounder") -> Any:
    """The paper's plan, unless it is the ready-made one and was made for other tables."""
    plan, ready_made = plain(config.plan), root_config("generate")["plan"]
    needed = {fact.removeprefix("other ") for step in ready_made for fact in step.get("states", ())}
    return plan if plan != ready_made or needed <= grounder.encoder.tagset.index.keys() else None


def _reported(texts: Iterable["Generated"]) -> Iterator["Generated"]:
    """Pass texts on, and say at the end which are empty and why."""
    ids: dict[str, list[str]] = defaultdict(list)
    count = 0
    for count, text in enumerate(texts, 1):  # noqa: B007
        if "note" in text:
            ids[text["note"]].append(text["id"])
        yield text
    if not count:
        raise GroundingError("the data holds no documents; check data.path")
    for note, own in ids.items():
        say(f"warning: {counted(len(own), 'text')} left empty, as {note}: {listing(own)}")
    say(f"Generated {counted(count - sum(map(len, ids.values())), 'text')}")


main = command("generate", run)

if __name__ == "__main__":
    raise SystemExit(main())
