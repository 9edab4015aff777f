"""The library's C API, through ctypes, which releases the GIL for each call."""

import atexit
import ctypes
import importlib.resources
import sys
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

from esidh.errors import Error, error_for

Item = TypeVar("Item")

# The build puts the library and the program here.
FOLDER = importlib.resources.files("esidh")

# Each function's result and arguments, as esidh.h declares them: i is an int, n a size_t, s a string,
# p any other pointer, and v nothing.
_TYPES = {"i": ctypes.c_int, "n": ctypes.c_size_t, "s": ctypes.c_char_p, "p": ctypes.c_void_p, "v": None}
SIGNATURES = {
    "open": "i:pss",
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
    "isogeny_maker_open": "i:psss",
    "isogeny_maker_close": "v:p",
    "isogeny_make": "i:ppnpp",
    "isogeny_close": "v:p",
    "isogeny_constants": "i:pnppp",
    "isogeny_evaluate": "i:pnnppp",
    "isogeny_slopes": "i:pnnppp",
    "isogeny_map": "i:pnnppp",
    "torsion_open": "i:pss",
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
buffer = ctypes.create_string_buffer


def last_error(status: int = 2) -> Error:
    return error_for(status, c.last_error().decode(errors="replace"))


def check(status: int) -> None:
    if status != 0:
        raise last_error(status)


class Handle:
    """Owns an object of the library, and stands for its pointer in a call."""

    def __init__(self, make: Any, close: Any, *arguments: object) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        # At exit another thread may still be inside the object, so it is left to the system then.
        weakref.finalize(self, close, self._as_parameter_).atexit = False
        check(make(ctypes.byref(self._as_parameter_), *arguments))


_openers: "weakref.WeakSet[threading.Thread]" = weakref.WeakSet()


def opened(make: Any, close: Any, *arguments: object) -> Handle:
    """Makes a handle that can take seconds. Another thread does it, so that Ctrl-C ends the wait."""
    result: Future[Handle] = Future()

    def work() -> None:
        try:
            result.set_result(Handle(make, close, *arguments))
        except Exception as error:
            result.set_exception(error)

    opener = threading.Thread(target=work, daemon=True)
    opener.start()
    _openers.add(opener)
    return result.result()


@atexit.register
def _wait_for_openers() -> None:
    """The library must not be torn down under a thread. A process that Ctrl-C ends does not tear it down."""
    if not isinstance(getattr(sys, "last_value", None), KeyboardInterrupt):
        for opener in list(_openers):
            opener.join()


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
