"""python -m grounding.train"""

from omegaconf import DictConfig

from grounding.cli import command
from grounding.cli.inputs import load_corpus


def run(config: DictConfig) -> None:
    """Learn which words express which cells, and save the model in a run folder.

    An interrupted training resumes when its command is repeated.
    """
    corpus = load_corpus(config)
    from grounding.cli.training import train  # after the reader, so that its errors come quickly

    train(config, corpus)


main = command("train", run)

if __name__ == "__main__":
    raise SystemExit(main())
