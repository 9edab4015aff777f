"""Turns keyword arguments into the library's and the program's options."""

import json
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any

from esidh._values import c_string, digits, shown
from esidh.errors import BadInput


def option_name(keyword: str) -> str:
    return keyword.replace("_", "-")


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _plain(value: Any) -> Any:
    """Lets JSON take the lists and integers of NumPy and Sage."""
    return list(value) if is_list(value) else operator.index(value)


def stands_for_file(name: str, value: Any) -> bool:
    """Whether it is the contents of a strategy's or a variant's file, rather than a path or a name."""
    if isinstance(value, Mapping):
        return name != "costs"
    return (
        "strategy" in name
        and is_list(value)
        and not any(isinstance(item, str | os.PathLike) for item in value)
    )


def option_text(name: str, value: Any) -> str:
    if stands_for_file(name, value):
        try:
            return json.dumps(value, default=_plain)
        except TypeError:
            raise BadInput(f"{name} cannot be {shown(value)}; give whole numbers, or a file") from None
    if isinstance(value, Mapping):
        return ",".join(f"{key}={weight}" for key, weight in value.items())
    if isinstance(value, range) and value.step == 1 and value:
        return f"{value.start}..{value.stop - 1}"
    if is_list(value):
        return ",".join(option_text(name, item) for item in value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    return digits(int(value)) if isinstance(value, int) else str(value)


def option_words(options: Mapping[str, Any]) -> bytes:
    """The words of the C API. An option that is None keeps its default."""
    words = []
    for keyword, value in sorted(options.items()):
        if value is not None:
            text = option_text(option_name(keyword), value).replace("\\", "\\\\").replace('"', '\\"')
            words.append(f'{option_name(keyword)}="{text}"')
    return c_string(" ".join(words))
