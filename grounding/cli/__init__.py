"""What the commands share: options, messages, inputs and sweeps. Nothing here imports torch."""

from grounding.cli.launch import command

__all__ = ["command"]
