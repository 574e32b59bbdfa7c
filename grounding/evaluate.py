"""python -m grounding.evaluate"""

import json

from omegaconf import DictConfig

from grounding.cli import command
from grounding.cli.console import say
from grounding.cli.evaluation import evaluate
from grounding.cli.inputs import output_path
from grounding.files import replacing


def run(config: DictConfig) -> None:
    """Score alignments, flags, selections or generated texts.

    labels=FILE output=FILE     the output of align, check or mine
    labels=FILE run=RUN DATA    the run's own alignments or flags
    output=FILE [run=RUN] DATA  generated texts: BLEU, and with a run RG, CS and CO
    """
    out = output_path(config, (".json",))
    rounded = json.loads(json.dumps(evaluate(config)), parse_float=lambda x: round(float(x), 4))
    text = json.dumps(rounded, indent=2)
    if out is None:
        print(text)
        return
    with replacing(out) as scratch:
        scratch.write_text(text + "\n", "utf-8")
    say(f"Wrote {out}")


main = command("evaluate", run)

if __name__ == "__main__":
    raise SystemExit(main())
