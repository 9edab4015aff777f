"""What the package raises and warns with. A message is one line that names the cause and the remedy."""

import itertools
import sys
import traceback
import warnings
from collections.abc import Iterable
from typing import Any


class Error(ValueError):
    """What every call raises: nearly always for input that the package does not take."""


class Refused(Error):
    """A check said no: an invalid key, a composite number, a kernel of another order."""


class BadInput(Error):
    """Bad usage, or input that cannot be read."""


class NotAProduct(Error):
    """A kernel of dimension two is sound, but its codomain is a Jacobian."""


class InternalError(Error):
    """A fault in esidh itself, which no input should cause."""


class BatchError(Error):
    """Some items of a batch were bad, and all the others were computed.

    `results` has None for each bad item, and `failures` maps its index to its error.
    """

    def __init__(self, results: list[Any], failures: dict[int, Error]) -> None:
        first = min(failures)
        super().__init__(
            f"item {first} (the first of {len(failures)} refused in {len(results)}): {failures[first]}"
        )
        self.results = results
        self.failures = failures

    def __reduce__(self) -> tuple[Any, ...]:
        return BatchError, (self.results, self.failures)


class Notice(UserWarning):
    """A job fell short of what was asked, or its figures deserve some doubt."""


def notify(lines: Iterable[str]) -> None:
    """Gives each line once as a Notice, which names the user's line and not one of the package."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    ours = list(itertools.takewhile(lambda frame: frame.f_globals.get("__package__") == "esidh", frames))
    for line in dict.fromkeys(lines):
        warnings.warn(line, Notice, stacklevel=len(ours) + 1)


def error_for(status: int, message: str) -> Error:
    """The exception for a return code of the C API, which is also an exit status of the program."""
    return {1: Refused, 3: NotAProduct, 4: InternalError}.get(status, BadInput)(message)
