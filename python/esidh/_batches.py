"""What all batches share: their lists, and the rule that a bad item spoils no other."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from esidh._native import in_chunks
from esidh._values import listed
from esidh.errors import BadInput, BatchError, Error, InternalError

Result = TypeVar("Result")
Item = tuple[Any, ...]


def zipped(**lists: Iterable[Any]) -> list[Item]:
    """The items of a batch. Each keyword says what its list holds."""
    columns = {name: listed(each, f"the {name}") for name, each in lists.items()}
    if len({len(column) for column in columns.values()}) > 1:
        counts = " and ".join(f"{len(column)} {name}" for name, column in columns.items())
        raise BadInput(f"a batch has {counts}; give as many of each")
    return list(zip(*columns.values(), strict=True))


def batched(
    compute: Callable[[Sequence[Item]], Sequence[Result | Error]], items: Sequence[Item], size: int
) -> list[Result]:
    """Calls `compute` on chunks, which have a multiple of `size` items.

    It may give an item's error in the place of its result. If it raises one instead, the chunk is halved
    until the bad items stand alone.
    """

    def outcomes(chunk: Sequence[Item]) -> list[Any]:
        try:
            return list(compute(chunk))
        except InternalError:
            raise
        except Error as error:
            if len(chunk) == 1:
                return [error]
        return outcomes(chunk[: len(chunk) // 2]) + outcomes(chunk[len(chunk) // 2 :])

    results: list[Any] = []
    for chunk in in_chunks(items, size):
        results += outcomes(chunk)
    if failures := {index: each for index, each in enumerate(results) if isinstance(each, Error)}:
        raise BatchError(
            [None if index in failures else each for index, each in enumerate(results)], failures
        )
    return results
