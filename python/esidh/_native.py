"""The library's C API, through ctypes, which releases the GIL for each call."""

import atexit
import contextlib
import ctypes
import importlib.resources
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from esidh.errors import Error, error_for

Item = TypeVar("Item")

# The build puts the library and the program here.
FOLDER = importlib.resources.files("esidh")

# Each function's result and arguments, as esidh.h declares them: i is an int, n a size_t, s a string,
# p any other pointer, and v nothing.
_TYPES = {"i": ctypes.c_int, "n": ctypes.c_size_t, "s": ctypes.c_char_p, "p": ctypes.c_void_p, "v": None}
SIGNATURES = {
    "begin_open": "i:pss",
    "opening_wait": "i:pi",
    "opening_take": "i:pp",
    "opening_close": "v:p",
    "close": "v:p",
    "last_error": "s:",
    "describe_set": "i:sp",
    "describe": "s:p",
    "read_integer": "i:spn",
    "secret_size": "n:pi",
    "public_key_size": "n:pi",
    "shared_size": "n:p",
    "random_secret": "i:pipn",
    "keygen": "i:pipnpn",
    "derive": "i:pipnpnpn",
    "keygen_batch": "i:pinpnpn",
    "derive_batch": "i:pinpnpnpn",
    "batch_error": "s:pn",
    "validate": "i:pipn",
    "compress": "i:pipnpn",
    "threads_used": "i:p",
    "notices": "s:p",
    "kem_public_key_size": "n:p",
    "kem_secret_key_size": "n:p",
    "kem_ciphertext_size": "n:p",
    "kem_shared_size": "n:p",
    "kem_keygen": "i:ppnpn",
    "kem_encaps": "i:ppnpnpn",
    "kem_decaps": "i:ppnpnpn",
    "kem_validate_secret_key": "i:ppn",
    "isogeny_maker_begin_open": "i:psss",
    "isogeny_maker_close": "v:p",
    "isogeny_make": "i:ppnpp",
    "isogeny_dual": "i:ppp",
    "isogeny_close": "v:p",
    "isogeny_kernel": "i:pnp",
    "isogeny_constants": "i:pnppp",
    "isogeny_evaluate": "i:pnnppp",
    "isogeny_slopes": "i:pnnppp",
    "isogeny_map": "i:pnnppp",
    "product_chain_open": "i:psnns",
    "product_chain_close": "v:p",
    "product_isogeny_make": "i:ppnppp",
    "product_isogeny_close": "v:p",
    "product_isogeny_evaluate": "i:pnnppp",
    "chain_batch_open": "i:pssns",
    "product_batch_open": "i:psnns",
    "chain_batch_close": "v:p",
    "chain_batch_compute": "i:pnnppppppp",
    "chain_batch_status": "i:pn",
    "curves_open": "i:ps",
    "curves_close": "v:p",
    "curves_j": "i:pnpp",
    "curves_lift": "i:pnpnpp",
    "curves_add": "i:pnpnppp",
    "curves_multiply": "i:pnpnnppp",
    "curves_multiply_x": "i:pnpnnppp",
    "curves_combine": "i:pnpnnppppp",
    "curves_ladder": "i:pnpnnppppp",
    "curves_isomorphisms": "i:pnpppp",
    "curves_transform": "i:pnpnpppp",
    "torsion_begin_open": "i:pss",
    "torsion_close": "v:p",
    "torsion_basis": "i:pnppp",
    "torsion_order": "i:pnppp",
    "torsion_weil": "i:pnpppp",
    "torsion_tate": "i:pnpppp",
    "torsion_logarithm": "i:pnppp",
    "torsion_coordinates": "i:pnpppppp",
    "torsion_roots": "i:pnppp",
}


class _Functions:
    """Has each function as an attribute, without the prefix of its name."""

    def __init__(self) -> None:
        library = ctypes.CDLL(str(FOLDER / "libesidh.so"))
        for name, signature in SIGNATURES.items():
            function = library[f"esidh_{name}"]
            result, arguments = signature.split(":")
            function.restype = _TYPES[result]
            function.argtypes = [_TYPES[letter] for letter in arguments]  # type: ignore[misc]
            setattr(self, name, function)


c: Any = _Functions()


def buffer(size: int) -> "ctypes.Array[ctypes.c_char]":
    return (ctypes.c_char * size)()


def last_error(status: int = 2) -> Error:
    return error_for(status, c.last_error().decode(errors="replace"))


def check(status: int) -> None:
    if status != 0:
        raise last_error(status)


class Handle:
    """Owns an object of the library, and stands for its pointer in a call."""

    __slots__ = ("_as_parameter_", "_close")

    def __init__(self, make: Any, close: Any, *arguments: object) -> None:
        self._as_parameter_, self._close = ctypes.c_void_p(), close
        check(make(ctypes.byref(self._as_parameter_), *arguments))

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        # At exit another thread may still be inside the object, so it is left to the system then.
        if not is_exiting():
            self._close(self._as_parameter_)


# Python looks for Ctrl-C this often while it waits for an opening.
_WAIT_MS = 20
# Each opening that a thread waits for has a token here.
_awaited: set[object] = set()
# Nothing waits for these openings any more. One that Ctrl-C has left behind stays here until it ends.
_left_behind: list[ctypes.c_void_p] = []


def _close_finished(wait_ms: int) -> None:
    """An opening is out of the list while it is looked at, so no two threads close the same one."""
    for _ in range(len(_left_behind)):
        with contextlib.suppress(IndexError):
            opening = _left_behind.pop(0)
            if c.opening_wait(opening, wait_ms):
                c.opening_close(opening)
            else:
                _left_behind.append(opening)


def opened(begin: Any, close: Any, *arguments: object) -> Handle:
    """Makes a handle that can take seconds. A thread of the library does it, so that Ctrl-C ends the wait.

    That thread must run no Python. The cycle collector could start there, and would free objects that belong
    to the caller's thread, as those of PARI do.
    """
    opening, token = ctypes.c_void_p(), object()
    try:
        _awaited.add(token)
        check(begin(ctypes.byref(opening), *arguments))
        while not c.opening_wait(opening, _WAIT_MS):
            pass
        return Handle(c.opening_take, close, opening)
    finally:
        _left_behind.append(opening)
        _awaited.discard(token)
        _close_finished(0)


@atexit.register
def _wait_for_openings() -> None:
    """The library must not be torn down under a thread. A process that Ctrl-C ends does not tear it down."""
    if isinstance(getattr(sys, "last_value", None), KeyboardInterrupt):
        return
    awaited = set(_awaited)
    while awaited & _awaited:
        time.sleep(_WAIT_MS / 1000)
    while _left_behind:
        _close_finished(_WAIT_MS)


def _forget_openings() -> None:
    """Their threads do not exist in a forked child."""
    _awaited.clear()
    _left_behind.clear()


os.register_at_fork(after_in_child=_forget_openings)


def in_chunks(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    """Cuts long work into calls of about a tenth of a second, between which Python sees Ctrl-C.

    Each chunk but the last has a multiple of `size` items.
    """
    done = 0
    while done < len(items):
        start = time.monotonic()
        yield items[done : done + size]
        done += size
        if time.monotonic() - start < 0.05:
            size *= 2
