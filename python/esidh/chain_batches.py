"""Many isogenies of one degree at once, in either dimension."""

import functools
import itertools
import operator
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from esidh._batches import Item, batched, zipped
from esidh._native import Handle, buffer, c, last_error
from esidh._values import Element, Field, GivenElement, Number, digits, listed, number
from esidh.errors import BadInput, Error
from esidh.isogenies import LentPlans, chain_options
from esidh.products import Image, Pair, encoded_pairs, product_request, two


class IsogenyResult(NamedTuple):
    """The codomain of one item of `isogeny_batch`, and the x of its images, with None for a neutral one."""

    curve_a: Element
    j: Element
    images: list[Element | None]


class ProductResult(NamedTuple):
    """The two factors of one item of `product_isogeny_batch`, and its images."""

    curves_a: tuple[Element, Element]
    j: tuple[Element, Element]
    images: list[Image]


_as_result: Any = functools.partial(tuple.__new__, IsogenyResult)


def _open(function: str, prime: int, size: bytes | int, points: int, words: bytes) -> Handle:
    return Handle(getattr(c, function), c.chain_batch_close, digits(prime).encode(), size, points, words)


def _first_chunk(prime: int, degree_bits: int) -> int:
    """So many items take about a tenth of a second. The cores wait for each other once in each chunk."""
    work = degree_bits * max(prime.bit_length(), 256) ** 2
    return 32 * max(1, min(128, 1_400_000_000 // work))


def _computed(
    batch: Handle, field: Field, count: int, inputs: Sequence[bytes], curves: int, points: int
) -> tuple[list[Element], list[Element], list[Element | None], dict[int, Error]]:
    """The A, the j and the images of all items end to end, and the errors of the bad ones."""
    outputs = [buffer(count * each * field.size) for each in (curves, curves, curves * points)]
    neutral = buffer(count * curves * points)
    status = c.chain_batch_compute(batch, field.size, count, *inputs, *outputs, neutral)
    failures: dict[int, Error] = {}
    if status != 0:
        whole = last_error(status)
        failures = {i: last_error(code) for i in range(count) if (code := c.chain_batch_status(batch, i))}
        if not failures:
            raise whole
    codomains, js, xs = (field.decode_all(each.raw) for each in outputs)
    return codomains, js, [None if flag else x for x, flag in zip(xs, neutral.raw, strict=True)], failures


def _with_points(
    curves: Iterable[Any], kernels: Iterable[Any], points: Iterable[Any] | None, what: str
) -> tuple[list[Item], int]:
    """The items, each with its list of points, and the length of those lists."""
    items = zipped(curves=curves, kernels=kernels)
    if points is None:
        return list(map(operator.add, items, itertools.repeat(((),)))), 0
    rows = [listed(row, f"an item's {what}") for row in listed(points, f"the lists of {what}")]
    if len(rows) != len(items) or len({len(row) for row in rows}) > 1:
        raise BadInput(f"the {what} do not fit the batch; give one list for each item, all of one length")
    return [(*item, row) for item, row in zip(items, rows, strict=True)], len(rows[0]) if rows else 0


def isogeny_batch(
    p: Number,
    curves_a: Iterable[GivenElement],
    kernels_x: Iterable[GivenElement],
    degree: Number,
    points_x: Iterable[Iterable[GivenElement | None]] | None = None,
    **options: Any,
) -> list[IsogenyResult]:
    """What `isogeny` gives for each curve and kernel, in the vector lanes and across all cores.

    `points_x` has a list for each item, all of one length. A bad item spoils no other: BatchError is raised
    at the end, and has their results. The options are those of `isogeny`, and the plans are kept likewise.
    """
    prime, order = number(p, "the prime"), number(degree, "the degree")
    items, points = _with_points(curves_a, kernels_x, points_x, "points")
    field = Field(prime)

    def compute(chunk: Sequence[Item]) -> list[IsogenyResult | Error]:
        curves, kernels, rows = zip(*chunk, strict=True)
        # The kernel's generator has the same image as the neutral element.
        xs = [kernel if x is None else x for kernel, row in zip(kernels, rows, strict=True) for x in row]
        inputs = map(
            field.encode_all, (curves, kernels, xs), ("the curve's A", "the kernel generator", "a point's x")
        )
        codomains, js, images, failures = _computed(batch, field, len(chunk), list(inputs), 1, points)
        lists = [images[i * points : (i + 1) * points] for i in range(len(chunk))]
        results: list[IsogenyResult | Error] = list(map(_as_result, zip(codomains, js, lists, strict=True)))
        for index, error in failures.items():
            results[index] = error
        return results

    recipe = "chain_batch_open", prime, digits(order).encode(), points, chain_options(options)
    with LentPlans(_open, *recipe) as batch:
        return batched(compute, items, _first_chunk(prime, order.bit_length()))


def product_isogeny_batch(
    p: Number,
    curves_a: Iterable[Iterable[GivenElement]],
    kernels: Iterable[Iterable[Pair]],
    length: int,
    pairs: Iterable[Iterable[Pair]] | None = None,
    *,
    extra_torsion: bool | None = None,
    **options: Any,
) -> list[ProductResult]:
    """What `product_isogeny` gives for each two curves and their kernel, in the way of `isogeny_batch`."""
    prime, (steps, words) = number(p, "the prime"), product_request(length, extra_torsion, options)
    items, points = _with_points(curves_a, kernels, pairs, "pairs")
    field = Field(prime)

    def in_twos(values: list[Any]) -> list[tuple[Any, Any]]:
        return list(zip(values[::2], values[1::2], strict=True))

    def compute(chunk: Sequence[Item]) -> list[ProductResult | Error]:
        inputs = [
            field.encode_all([a for item in chunk for a in two(item[0], "the curves")], "a curve's A"),
            encoded_pairs(
                field, [T for item in chunk for T in two(item[1], "the generators")], "a generator"
            ),
            encoded_pairs(field, [pair for item in chunk for pair in item[2]], "a pair"),
        ]
        all_a, all_j, xs, failures = _computed(batch, field, len(chunk), inputs, 2, points)
        codomains, js, images = in_twos(all_a), in_twos(all_j), in_twos(xs)
        return [
            failures.get(i) or ProductResult(codomains[i], js[i], images[i * points : (i + 1) * points])
            for i in range(len(chunk))
        ]

    with LentPlans(_open, "product_batch_open", prime, steps, points, words) as batch:
        return batched(compute, items, _first_chunk(prime, 5 * steps))
