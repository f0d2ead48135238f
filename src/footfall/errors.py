"""The error that the command line shows without a traceback."""


class FootfallError(Exception):
    """A problem that the user can fix. The message names the cause."""
