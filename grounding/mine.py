"""python -m grounding.mine"""

from omegaconf import DictConfig

from grounding.cli import command
from grounding.cli.inputs import data_name, output_path
from grounding.errors import GroundingError

_OUTPUTS = ("out", "fragments", "pairs", "associations", "sweep")
_PAIRING = ("pairs", "name", "title", "unsure")


def run(config: DictConfig) -> None:
    """Find the sentences and clauses that state data, and the cells that they express.

    With documents=..., the data are records, which are first paired with those documents.
    """
    outputs = {key: path for key in _OUTPUTS if (path := output_path(config, (".jsonl",), key))}
    if len({path.resolve() for path in outputs.values()}) < len(outputs):
        raise GroundingError(f"two of {', '.join(outputs)} name one file; give each its own")
    if not config.documents and (stray := [key for key in _PAIRING if config[key]]):
        raise GroundingError(f"{stray[0]} belongs to pairing; add documents=FOLDER or FILE")
    if config.sweep and not config.labels:
        raise GroundingError("a sweep needs labelled documents; add labels=FILE.jsonl")
    if config.documents and not config.data.path:
        raise GroundingError("documents need records to be paired with; add data.path=FILE")
    data_name(config)  # a wrong path is refused before the slow imports
    from grounding.cli.mining import mine_to

    mine_to(outputs, config)


main = command("mine", run)

if __name__ == "__main__":
    raise SystemExit(main())
