"""Isogenies between products of two curves."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from esidh._native import Handle, buffer, c, check, in_chunks
from esidh._values import Element, Field, GivenElement, Number, Point, digits, integer, listed, number, shown
from esidh.curves import Curve
from esidh.errors import BadInput
from esidh.isogenies import LentPlans, chain_options

Pair: TypeAlias = Sequence[Point]
"""A point on each of two curves."""
Image: TypeAlias = tuple[Element | None, Element | None]
"""The x of the two components of a pair, with None for a neutral one."""

# The library takes pairs through the steps in twos.
_GROUP = 2
_TORSION_WORDS = {None: b"auto", True: b"1", False: b"0"}


def two(items: Iterable[Any], what: str) -> list[Any]:
    both = listed(items, what)
    if len(both) != 2:
        raise BadInput(f"{what} cannot be {shown(both)}; give two")
    return both


def encoded_pairs(field: Field, pairs: Iterable[Pair], what: str) -> bytes:
    return b"".join(
        field.encode_listed(point, f"a component of {what}")
        for pair in pairs
        for point in two(pair, f"the components of {what}")
    )


def product_request(length: int, extra_torsion: bool | None, options: dict[str, Any]) -> tuple[int, bytes]:
    """The steps of a chain, and its options as the words of the C API."""
    steps = integer(length, "the length")
    if not 0 < steps < 2**31:
        raise BadInput(
            f"a chain cannot have {shown(steps)} steps; give a positive number that suits the prime"
        )
    if extra_torsion is not None and not isinstance(extra_torsion, bool):
        raise BadInput(f"extra_torsion cannot be {shown(extra_torsion)}; give True, False or None")
    words = chain_options(options) + b" extra-torsion=" + _TORSION_WORDS[extra_torsion]
    return steps, words


def _open_chain(prime: int, length: int, words: bytes) -> Handle:
    return Handle(c.product_chain_open, c.product_chain_close, digits(prime).encode(), length, 0, words)


class ProductIsogeny:
    """One isogeny of the degree (2^n, 2^n) between products of curves, from `product_isogeny`.

    It takes any pairs at any time, without walking its kernel again. Threads may share it, and it can be
    pickled. `curves_a` has the A of the codomain's two factors, and `domain_a` those of the domain's.
    `is_usual` says whether the first step glued the curves and only the last one split the surface.
    """

    def __init__(
        self, prime: int, curves_a: Iterable[GivenElement], kernel: Iterable[Pair], length: int, words: bytes
    ) -> None:
        self._field = field = Field(prime)
        self.prime, self.length, self._words = prime, length, words
        with LentPlans(_open_chain, prime, length, words) as chain:
            curves = b"".join(field.encode(a, "a curve's A") for a in two(curves_a, "the curves"))
            self._kernel = [
                two(pair, "the components of a generator") for pair in two(kernel, "the generators")
            ]
            given, out = encoded_pairs(self._field, self._kernel, "a generator"), buffer(2 * field.size)
            self._handle = Handle(
                c.product_isogeny_make, c.product_isogeny_close, chain, field.size, curves, given, out
            )
            self.is_usual = bool(c.product_chain_was_planned(chain))
        self.domain_a: tuple[Element, Element] = field.decode_pair(curves)
        self.curves_a: tuple[Element, Element] = field.decode_pair(out.raw)

    @property
    def j(self) -> tuple[Element, Element]:
        """The j-invariants of the codomain's two factors."""
        return Curve(self.prime, self.curves_a[0]).j, Curve(self.prime, self.curves_a[1]).j

    def __repr__(self) -> str:
        return f"<ProductIsogeny of length {self.length} to the curves with A = {self.curves_a}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return ProductIsogeny, (self.prime, self.domain_a, self._kernel, self.length, self._words)

    def __call__(self, pair: Pair) -> Image:
        """The x of the two components of the image."""
        return self.images([pair])[0]

    def images(self, pairs: Iterable[Pair]) -> list[Image]:
        """The same for many, which share the vector lanes."""
        xs: list[Element | None] = []
        for chunk in in_chunks(listed(pairs, "the pairs"), _GROUP):
            out, neutral = buffer(2 * len(chunk) * self._field.size), buffer(2 * len(chunk))
            given = encoded_pairs(self._field, chunk, "a pair")
            check(c.product_isogeny_evaluate(self._handle, self._field.size, len(chunk), given, out, neutral))
            data = out.raw
            xs += (None if flag else self._field.decode(data, i) for i, flag in enumerate(neutral.raw))
        return list(zip(xs[::2], xs[1::2], strict=True))


def product_isogeny(
    p: Number,
    curves_a: Iterable[GivenElement],
    kernel: Iterable[Pair],
    length: int,
    *,
    extra_torsion: bool | None = None,
    cores: int = 1,
    **options: Any,
) -> ProductIsogeny:
    """The isogeny of `length` (2,2)-steps from a product of two curves y^2 = x^3 + Ax^2 + x over Fp(i).

    The kernel has two generators. Each is a pair of points, and a point is (x, y) or None. With extra torsion
    they have the order 2^(length + 2), and their multiples by 4 generate the kernel. Without it they have the
    order 2^length. By default either will do. A codomain that is a Jacobian raises NotAProduct.

    The other options are those of `isogeny`, and the plans are kept likewise.
    """
    steps, words = product_request(length, extra_torsion, {"cores": cores, **options})
    return ProductIsogeny(number(p, "the prime"), curves_a, kernel, steps, words)
