"""The one exception that users are meant to see."""


class KoncovkaError(Exception):
    """A fault in the input, the settings or the model folder; the message names its cause."""
