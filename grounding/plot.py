"""python -m grounding.plot"""

from pathlib import Path

from omegaconf import DictConfig

from grounding.cli import command
from grounding.cli.console import say
from grounding.cli.inputs import load_grounder, plain
from grounding.errors import GroundingError

FORMATS = ("png", "svg", "pdf")


def run(config: DictConfig) -> None:
    """Draw a run's training curves, its transitions and the phrases of its tags."""
    if config.format not in FORMATS:
        raise GroundingError(f"no format={config.format}; choose from {', '.join(FORMATS)}")
    if Path(str(config.out)).suffix[1:].lower() in FORMATS:
        raise GroundingError(f"out={config.out} must be a folder, as there are several plots")
    grounder, tag = load_grounder(config), plain(config.tag)
    from grounding.report.plots import plot_run, write_plots

    tags = None if tag is None else map(str, tag if isinstance(tag, list) else [tag])
    folder = Path(str(config.out)) if config.out else Path(str(config.run), "plots")
    for path in write_plots(folder.expanduser(), plot_run(grounder, tags), config.format):
        say(f"Wrote {path}")


main = command("plot", run)

if __name__ == "__main__":
    raise SystemExit(main())
