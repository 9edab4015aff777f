"""Isogenies of your own."""

import functools
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from esidh._native import Handle, buffer, c, check, in_chunks, opened
from esidh._options import option_words
from esidh._values import Element, GivenElement, Number, Point, digits, field_of, listed, number
from esidh.curves import Curve
from esidh.errors import BadInput

Result = TypeVar("Result")

# The library takes this many points through the steps together.
_GROUP = 16
_ONE_CORE = b'cores="1"'
_OPTIONS = (
    "cores",
    "schedule",
    "backend",
    "oversubscribe",
    "fallback",
    "without",
    "costs",
    "strategy_in",
    "model",
)


@functools.lru_cache(maxsize=64)
def _idle_plans(*_key: object) -> list[Handle]:
    """The plans that no thread is using. A list needs no lock, which a fork could leave held."""
    return []


class LentPlans:
    """A `with` block gets what `make` gives for these arguments, which is then kept for the next caller."""

    def __init__(self, make: Callable[..., Handle], *arguments: object) -> None:
        self._idle = _idle_plans(make, *arguments)
        try:
            self._plans = self._idle.pop()
        except IndexError:
            self._plans = make(*arguments)

    def __enter__(self) -> Handle:
        return self._plans

    def __exit__(self, *_error: object) -> None:
        self._idle.append(self._plans)


def chain_options(options: dict[str, Any]) -> bytes:
    """The words of the C API, for options that a chain has."""
    if len(options) == 1 and type(cores := options.get("cores")) is int and abs(cores) < 2**16:
        return b'cores="%d"' % cores
    if unknown := options.keys() - _OPTIONS:
        raise BadInput(f"an isogeny has no option {min(unknown)}; choose from {', '.join(_OPTIONS)}")
    return option_words(options)


@functools.lru_cache(maxsize=4)
def _makers_seen(_prime: int) -> set[bytes]:
    """The options with which a maker has been opened for one of the latest primes."""
    return set()


def _open_maker(prime: int, degree: int, words: bytes) -> Handle:
    texts = digits(prime).encode(), digits(degree).encode()
    seen = _makers_seen(prime)
    if words == _ONE_CORE and words in seen:
        # The prime's code is at hand and the plans are quick, so a thread would take longer than the opening.
        return Handle(c.isogeny_maker_open, c.isogeny_maker_close, *texts, words)
    seen.add(words)
    return opened(c.isogeny_maker_begin_open, c.isogeny_maker_close, *texts, words)


class Isogeny:
    """One isogeny from a curve y^2 = x^3 + Ax^2 + x over Fp(i). The function `isogeny` makes it.

    It takes any points at any time, without walking its kernel again. Calling it maps an x, and None stands
    for the neutral element, both given and returned. Threads may share it, and it can be pickled.

    `curve_a` is the codomain's A, `domain_a` the domain's, and `prime` and `degree` are integers.
    """

    def __init__(
        self, prime: int, curve_a: GivenElement, kernel_x: GivenElement, degree: int, words: bytes
    ) -> None:
        self._field = field = field_of(prime)
        self.prime, self.degree, self._words = prime, degree, words
        with self._maker() as maker:
            given = field.encode(curve_a, "the curve's A"), field.encode(kernel_x, "the kernel generator")
            self._handle = Handle(c.isogeny_make, c.isogeny_close, maker, field.size, *given)
        self.domain_a: Element = field.decode(given[0])
        self.curve_a: Element = self._constant(0)
        self._dual_of: Isogeny | None = None

    def _maker(self) -> LentPlans:
        return LentPlans(_open_maker, self.prime, self.degree, self._words)

    def __repr__(self) -> str:
        return f"<Isogeny of degree {self.degree} to the curve with A = {self.curve_a}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._dual_of is not None:
            return Isogeny.dual, (self._dual_of,)
        return Isogeny, (self.prime, self.domain_a, self.kernel_x, self.degree, self._words)

    def dual(self) -> "Isogeny":
        """The isogeny back to the very curve that this starts from, with dual(phi(P)) = [degree]P.

        A curve that has neither (p+1)^2 points nor a twist with so many may raise Refused.
        """
        if self._dual_of is not None:
            return self._dual_of
        dual = Isogeny.__new__(Isogeny)
        with self._maker() as maker:
            dual._handle = Handle(c.isogeny_dual, c.isogeny_close, maker, self._handle)
        dual.prime, dual.degree, dual._field, dual._words = self.prime, self.degree, self._field, self._words
        dual.domain_a, dual.curve_a, dual._dual_of = self.curve_a, self.domain_a, self
        return dual

    @property
    def j(self) -> Element:
        """The codomain's j-invariant."""
        return Curve(self.prime, self.curve_a).j

    @property
    def kernel_x(self) -> Element:
        """The x of a generator of the kernel: the one that was given, or found for a dual."""
        out = buffer(self._field.size)
        check(c.isogeny_kernel(self._handle, len(out), out))
        return self._field.decode(out.raw)

    def _constant(self, place: int) -> Element:
        """The library keeps these. A cached_property would hold a lock, which a fork could leave held."""
        out = buffer(self._field.size)
        outputs: list[object] = [None, None, None]
        outputs[place] = out
        check(c.isogeny_constants(self._handle, len(out), *outputs))
        return self._field.decode(out.raw)

    @property
    def curve_b(self) -> Element:
        """The codomain is By^2 = x^3 + Ax^2 + x. B is 1 if possible, as on any curve of order (p+1)^2."""
        return self._constant(1)

    @property
    def leading_coefficient(self) -> Element:
        """The limit C of f(x)/x, for the map f on x. (f(x), y f'(x)) lies on the curve with B = C."""
        return self._constant(2)

    def _take(
        self, function: Any, points: list[bytes | None], width: int, decode: Callable[[bytes, int], Result]
    ) -> list[Result | None]:
        """Takes encoded points through one of the library's calls, whose results have `width` elements."""
        images: list[Result | None] = [None] * len(points)
        finite = [(index, point) for index, point in enumerate(points) if point is not None]
        size = self._field.size
        for chunk in in_chunks(finite, _GROUP):
            out, in_kernel = buffer(len(chunk) * width * size), buffer(len(chunk))
            check(
                function(
                    self._handle, size, len(chunk), b"".join(point for _, point in chunk), out, in_kernel
                )
            )
            data = out.raw
            for place, ((index, _), flag) in enumerate(zip(chunk, in_kernel.raw, strict=True)):
                images[index] = None if flag else decode(data, place)
        return images

    def _encoded(self, xs: Iterable[GivenElement | None]) -> list[bytes | None]:
        return [None if x is None else self._field.encode(x, "a point's x") for x in listed(xs, "the points")]

    def __call__(self, x: GivenElement | None) -> Element | None:
        """The x of the image of the points with this x, which may lie on the twist."""
        if x is None:
            return None
        field, in_kernel = self._field, buffer(1)
        out = buffer(field.size)
        check(c.isogeny_evaluate(self._handle, field.size, 1, field.encode(x, "a point's x"), out, in_kernel))
        return None if in_kernel.raw[0] else field.decode(out.raw)

    def images(self, xs: Iterable[GivenElement | None]) -> list[Element | None]:
        """The same for many, which share the vector lanes."""
        return self._take(c.isogeny_evaluate, self._encoded(xs), 1, self._field.decode)

    def map_point(self, point: Point) -> Point:
        """The image (x, y) of a point (x, y) of the curve. It takes over twice as long as an x alone."""
        return self.map_points([point])[0]

    def map_points(self, points: Iterable[Point]) -> list[Point]:
        """The same for many."""
        given = [self._field.encode_point(point, "a point") for point in listed(points, "the points")]
        return self._take(c.isogeny_map, given, 2, self._field.decode_pair)

    def slopes(self, xs: Iterable[GivenElement | None]) -> list[tuple[Element, Element] | None]:
        """f(x) and f'(x) for each x, with which you can map the points of any other model of the curve."""
        return self._take(c.isogeny_slopes, self._encoded(xs), 2, self._field.decode_pair)


def isogeny(
    p: Number,
    curve_a: GivenElement,
    kernel_x: GivenElement,
    degree: Number,
    *,
    cores: int = 1,
    **options: Any,
) -> Isogeny:
    """The isogeny from y^2 = x^3 + Ax^2 + x over Fp(i) whose kernel the points with `kernel_x` generate.

    p is a prime that is 3 mod 4. The degree is exactly the generator's order, and has primes up to 2^17.
    Both are integers or expressions, and an element is (real, imaginary). The plans for a prime and a degree
    are kept, so a loop pays for making them once.

    The other options are those of `esidh chain`: schedule, backend, without, costs and strategy_in.
    """
    words = chain_options({"cores": cores, **options})
    return Isogeny(number(p, "the prime"), curve_a, kernel_x, number(degree, "the degree"), words)
