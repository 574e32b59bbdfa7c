"""python -m grounding.check"""

from collections import Counter

from omegaconf import DictConfig

from grounding.cli import command
from grounding.cli.console import counted, say
from grounding.cli.inputs import data_name, load_grounder, output_path, stream_corpus
from grounding.cli.results import SUFFIXES, deliver, tallied

ERRORS_FOUND = 3
"""The exit status for `fail_on_errors`. A mistake in the command gives 1."""


def run(config: DictConfig) -> int:
    """Flag the numbers, names and words of each text that contradict its tables."""
    out = output_path(config, SUFFIXES)
    grounder, tally = load_grounder(config), Counter[str]()
    results = grounder.check_stream(stream_corpus(config, grounder), config.threshold)
    deliver(tallied(results, tally), out, grounder.schema, f"Checks: {data_name(config)}")
    say(
        f"Checked {counted(tally['documents'], 'document')} on {grounder.device}: "
        f"{counted(tally['errors'], 'error')}, {counted(tally['unsupported'], 'unsupported claim')}"
        + (f"; wrote {out}" if out else "")
    )
    return ERRORS_FOUND if config.fail_on_errors and tally["errors"] else 0


main = command("check", run)

if __name__ == "__main__":
    raise SystemExit(main())
