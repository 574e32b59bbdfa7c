"""A logger that sends its own process a signal, so that a fault strikes at a known moment."""

import os

from grounding.models.training import Observer


class Fault(Observer):
    def __init__(self, *job):
        pass

    def epoch(self, metrics):
        if metrics["epoch"] == 2:
            os.kill(os.getpid(), int(os.environ["FAULT"]))
