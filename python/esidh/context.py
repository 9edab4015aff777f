"""Key exchange."""

import contextlib
import functools
import json
import os
import threading
import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import Any, SupportsIndex

from esidh._native import buffer, c, check, in_chunks, last_error, opened
from esidh._options import option_words
from esidh._values import Role, integer, listed, raw, role_code
from esidh.errors import BadInput, BatchError, Error, notify
from esidh.parameters import GivenSet, Parameters, from_description, set_argument

# The vector back ends take up to this many exchanges at a time on each core.
_LANES = 8


class Context:
    """The routines, tables and plans for one parameter set and one choice of options.

    Opening does all the preparation, so open once and run many times. A secret is an integer below its
    party's degree, and keys are bytes. Threads take turns on one context, so give each its own to run them
    at once. A context can be inherited by a forked process, and pickled for any other.

    The options are the program's run options: variant, cores, schedule, model, backend, compress, validate,
    oversubscribe and fallback; and the workbench's: alice_strategy, bob_strategy, without and costs.
    `options` has those of the former that are in force, and `parameters` the set.
    """

    def __init__(self, params: GivenSet, **options: Any) -> None:
        self._open(set_argument(params), option_words(options))

    def _open(self, params: bytes, words: bytes) -> None:
        self._words = words
        self._handle = opened(c.begin_open, c.close, params, words)
        self._lock = threading.RLock()
        _contexts.add(self)
        self.options: dict[str, Any] = json.loads(c.describe(self._handle))
        self.parameters: Parameters = from_description(self.options.pop("set"))
        self._told: list[str] = []
        self._warn_of_new_notices()

    def _warn_of_new_notices(self) -> None:
        before, self._told = self._told, self.notices
        if self._told != before:
            notify(line for line in self._told if line not in before)

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        return f"Context({self.parameters.name!r}, {options})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopened, (set_argument(self.parameters), self._words)

    def __deepcopy__(self, memo: object) -> "Context":
        """Unlike unpickling, this always opens another context."""
        return _reopened.__wrapped__(set_argument(self.parameters), self._words)

    def _call(self, function: Any, *arguments: int | bytes, gives: Sequence[int] = ()) -> list[bytes]:
        """Passes bytes as a pointer and a size, and then a buffer for each size in `gives` likewise."""
        outputs = [buffer(size) for size in gives]
        passed: list[object] = []
        for each in (*arguments, *outputs):
            passed += [each] if isinstance(each, int) else [each, len(each)]
        with self._lock:
            check(function(self._handle, *passed))
        self._warn_of_new_notices()
        return [output.raw for output in outputs]

    def _encoded(self, role: Role, value: SupportsIndex) -> bytes:
        secret = integer(value, "a secret")
        if secret < 0:
            raise BadInput("a secret cannot be negative; give one from 0 to its party's degree minus 1")
        # One that is too long gets the bytes that it needs, for the library to refuse it.
        return secret.to_bytes(max(self.secret_size(role), (secret.bit_length() + 7) // 8), "little")

    @property
    def threads_used(self) -> int:
        """The threads that the last computation really used, or 0 before the first."""
        with self._lock:
            return int(c.threads_used(self._handle))

    @property
    def notices(self) -> list[str]:
        """A line for each way in which the context falls short of what was asked, such as a smaller team.

        Each is also given as a Notice when it first holds.
        """
        with self._lock:
            return list(c.notices(self._handle).decode(errors="replace").splitlines())

    def secret_size(self, role: Role) -> int:
        """The bytes that hold any secret of this role."""
        return int(c.secret_size(self._handle, role_code(role)))

    def public_key_size(self, owner: Role) -> int:
        """The bytes of this party's public key."""
        return int(c.public_key_size(self._handle, role_code(owner)))

    @property
    def shared_size(self) -> int:
        """The bytes of a shared secret."""
        return int(c.shared_size(self._handle))

    def random_secret(self, role: Role) -> int:
        """A uniform secret from the system's generator."""
        [secret] = self._call(c.random_secret, role_code(role), gives=[self.secret_size(role)])
        return int.from_bytes(secret, "little")

    def keygen(self, role: Role, secret: SupportsIndex) -> bytes:
        """The public key of a secret."""
        given = self._encoded(role, secret)
        return self._call(c.keygen, role_code(role), given, gives=[self.public_key_size(role)])[0]

    def derive(self, role: Role, secret: SupportsIndex, peer_key: bytes) -> bytes:
        """The shared secret. It validates the key, unless the context has `validate=False`."""
        given = self._encoded(role, secret), raw(peer_key, "a public key")
        return self._call(c.derive, role_code(role), *given, gives=[self.shared_size])[0]

    def validate(self, owner: Role, public_key: bytes) -> None:
        """Raises Refused unless the key is a basis of the other party's torsion on a supersingular curve."""
        self._call(c.validate, role_code(owner), raw(public_key, "a public key"))

    def compress(self, owner: Role, public_key: bytes) -> bytes:
        """Validates an uncompressed key and converts it. The context must have `compress=True`."""
        given = raw(public_key, "a public key")
        return self._call(c.compress, role_code(owner), given, gives=[self.public_key_size(owner)])[0]

    def keygen_batch(self, role: Role, secrets: Iterable[SupportsIndex]) -> list[bytes]:
        """`keygen` for each secret, in the vector lanes and across the cores.

        A bad item spoils no other: BatchError is raised at the end, and has their results.
        """
        items = [(secret,) for secret in listed(secrets, "the secrets")]
        return self._batch(c.keygen_batch, self.keygen, role, items, self.public_key_size(role))

    def derive_batch(
        self, role: Role, secrets: Iterable[SupportsIndex], peer_keys: Iterable[bytes]
    ) -> list[bytes]:
        """`derive` for each secret and its key, in the same way as `keygen_batch`."""
        all_secrets, keys = listed(secrets, "the secrets"), listed(peer_keys, "the keys")
        if len(all_secrets) != len(keys):
            raise BadInput(
                f"a batch has {len(all_secrets)} secrets and {len(keys)} keys; give as many of each"
            )
        items = list(zip(all_secrets, keys, strict=True))
        return self._batch(c.derive_batch, self.derive, role, items, self.shared_size)

    def _batch(
        self,
        function: Any,
        single: Callable[..., bytes],
        role: Role,
        items: Sequence[tuple[Any, ...]],
        size: int,
    ) -> list[bytes]:
        """An item that the batch does not take goes through the single call, which raises its error."""
        widths = self.secret_size(role), self.public_key_size("alice" if role_code(role) else "bob")
        rows: list[tuple[int, list[bytes]]] = []
        for index, (secret, *keys) in enumerate(items):
            with contextlib.suppress(Error):
                row = [self._encoded(role, secret), *(raw(key, "a public key") for key in keys)]
                if all(len(each) == width for each, width in zip(row, widths, strict=False)):
                    rows.append((index, row))

        results: list[Any] = [None] * len(items)
        for chunk in in_chunks(rows, _LANES * self.options["cores"]):
            out = buffer(len(chunk) * size)
            columns = zip(*(row for _, row in chunk), strict=True)
            passed = [part for column in columns for part in (b"".join(column), len(column[0]))]
            with self._lock:
                status = function(self._handle, role_code(role), len(chunk), *passed, out, size)
                is_bad = [status != 0 and bool(c.batch_error(self._handle, i)) for i in range(len(chunk))]
            if status != 0 and not any(is_bad):
                raise last_error(status)
            self._warn_of_new_notices()
            data = out.raw
            for place, (index, _) in enumerate(chunk):
                results[index] = None if is_bad[place] else data[place * size : (place + 1) * size]

        failures: dict[int, Error] = {}
        for index in (index for index, result in enumerate(results) if result is None):
            try:
                results[index] = single(role, *items[index])
            except Error as error:
                failures[index] = error
        if failures:
            raise BatchError(results, failures)
        return results


_contexts: "weakref.WeakSet[Context]" = weakref.WeakSet()


@functools.lru_cache(maxsize=8)
def _reopened(params: bytes, words: bytes) -> Context:
    """A pool's worker gets its context again with every task, and opens it once."""
    context = Context.__new__(Context)
    context._open(params, words)
    return context


def _free_the_locks() -> None:
    """A thread that held one does not exist in a forked child."""
    for context in _contexts:
        context._lock = threading.RLock()


os.register_at_fork(after_in_child=_free_the_locks)
