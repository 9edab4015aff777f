"""SIKE."""

from typing import Any

from esidh._native import c, last_error
from esidh._values import raw
from esidh.context import Context
from esidh.errors import BadInput
from esidh.parameters import GivenSet


class Kem:
    """SIKE's key encapsulation on any set but p751-cln16. The key's owner is Bob.

    Give it a context, or a set and the options for one. `context` is that context, and the attributes
    `public_key_size`, `secret_key_size`, `ciphertext_size` and `shared_size` count bytes.
    """

    def __init__(self, params: Context | GivenSet, **options: Any) -> None:
        if isinstance(params, Context) and options:
            raise BadInput("a context has its options already; give them when you open it")
        self.context = params if isinstance(params, Context) else Context(params, **options)
        handle = self.context._handle
        self.public_key_size: int = c.kem_public_key_size(handle)
        if self.public_key_size == 0:
            raise last_error()
        self.secret_key_size: int = c.kem_secret_key_size(handle)
        self.ciphertext_size: int = c.kem_ciphertext_size(handle)
        self.shared_size: int = c.kem_shared_size(handle)

    def keygen(self) -> tuple[bytes, bytes]:
        """A random public key, and its secret key."""
        public, secret = self.context._call(c.kem_keygen, gives=[self.public_key_size, self.secret_key_size])
        return public, secret

    def encapsulate(self, public_key: bytes) -> tuple[bytes, bytes]:
        """A random ciphertext, and its shared secret. It checks the key as `Context.derive` does."""
        sizes = [self.ciphertext_size, self.shared_size]
        ciphertext, shared = self.context._call(c.kem_encaps, raw(public_key, "a public key"), gives=sizes)
        return ciphertext, shared

    def decapsulate(self, secret_key: bytes, ciphertext: bytes) -> bytes:
        """The shared secret. A false ciphertext of the right length gives one that its sender cannot know.

        A damaged secret key raises Refused, unless the context has `validate=False`.
        """
        given = raw(secret_key, "a secret key"), raw(ciphertext, "a ciphertext")
        return self.context._call(c.kem_decaps, *given, gives=[self.shared_size])[0]

    def validate_secret_key(self, secret_key: bytes) -> None:
        """Raises Refused unless the public key inside it is that of its secret."""
        self.context._call(c.kem_validate_secret_key, raw(secret_key, "a secret key"))
