"""python -m grounding.align"""

from collections import Counter

from omegaconf import DictConfig

from grounding.cli import command
from grounding.cli.console import counted, say
from grounding.cli.inputs import data_name, load_grounder, output_path, stream_corpus
from grounding.cli.results import SUFFIXES, deliver, tallied


def run(config: DictConfig) -> None:
    """Tie the words of each text to the cells that they express."""
    out = output_path(config, SUFFIXES)
    grounder, tally = load_grounder(config), Counter[str]()
    results = grounder.align_stream(stream_corpus(config, grounder), config.threshold)
    deliver(tallied(results, tally), out, grounder.schema, f"Alignments: {data_name(config)}")
    found = f"{counted(tally['spans'], 'span')} in {counted(tally['documents'], 'document')}"
    say(f"Aligned {found} on {grounder.device}" + (f"; wrote {out}" if out else ""))


main = command("align", run)

if __name__ == "__main__":
    raise SystemExit(main())
