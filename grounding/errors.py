"""The one exception that stands for a user's mistake."""


class GroundingError(Exception):
    """Bad input. The message names the file, the place and the cure, in one or two lines."""
