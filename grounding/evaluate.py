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

    DATA [run=RUN] [by=COLUMN]  the texts' mean score and errors, for each generator
    labels=FILE output=FILE     the output of align, check or mine
    labels=FILE [run=RUN] DATA  the alignments or flags of the run, or else of the open model
    output=FILE [run=RUN] DATA  generated texts: BLEU, and with a run RG, CS and CO
    """
    out = output_path(config, (".json",))
    scores = evaluate(config)
    if "review" in scores:
        say(
            "The labels are a review: only the flags marked in it are scored, "
            "and recall is of the errors that it confirms"
        )
    rounded = json.loads(json.dumps(scores), parse_float=lambda x: round(float(x), 4))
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
