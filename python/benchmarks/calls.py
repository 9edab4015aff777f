"""The public calls that the benchmark times, with their counts and their counterparts."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from inputs import Draw, Prime, ProductKernels

import esidh

BATCH = 32
DRAWS = 7


@dataclass
class Call:
    """`run` takes one of the inputs. The products are those in Fp2 that the formulas take for one item."""

    name: str
    inputs: list[Any]
    run: Callable[[Any], object]
    products: float | None = None
    items: int = 1


def planned_products(**options: Any) -> list[int]:
    """The planner counts them, for a chain or for each phase of an exchange."""
    result = esidh.run("plan", cores=1, **options)
    phases = [result] if "fp2" in result else result["plans"][0].values()
    return [
        each["fp2"]["mul"] + each["fp2"]["sqr"] for each in phases if isinstance(each, dict) and "fp2" in each
    ]


def point_calls(prime: Prime, draws: list[Draw]) -> Iterator[Call]:
    bits = prime.p.bit_length()
    yield Call("Curve", draws, lambda d: esidh.Curve(prime.p, d.a))
    yield Call("j", draws, lambda d: d.curve.j)
    yield Call("isomorphisms", draws, lambda d: d.curve.isomorphisms(d.curve), 1.25 * bits)
    operations: list[tuple[str, Callable[[Draw], tuple[Any, ...]], float | None]] = [
        ("add", lambda d: (d.P, d.Q), None),
        ("lift", lambda d: (d.P[0],), 1.25 * bits),
        ("multiply", lambda d: (d.k, d.P), 10 * bits),
        ("multiply_x", lambda d: (d.k, d.P[0]), 10 * bits),
        ("combine", lambda d: (d.k, d.P, d.m, d.Q), 20 * bits),
        ("ladder", lambda d: (*d.xs, d.m), 11 * bits),
    ]
    for name, arguments, products in operations:
        singles = [(getattr(d.curve, name), arguments(d)) for d in draws]
        yield Call(name, singles, lambda each: each[0](*each[1]), products)
        lists = [(getattr(d.curve, f"{name}_batch"), [[x] * BATCH for x in arguments(d)]) for d in draws]
        yield Call(f"{name}_batch", lists, lambda each: each[0](*each[1]), products, BATCH)


def order_calls(prime: Prime, draws: list[Draw], ell: int) -> Iterator[Call]:
    """Those of the order 2^a or 3^b."""
    p, n, e = (prime.p, prime.even, prime.two) if ell == 2 else (prime.p, prime.odd, prime.three)
    torsion, tag = esidh.Torsion(p, n), f", {ell}^e"
    # A doubling takes 5 products on the start curve, and a tripling 11. So does a pairing's addition take 5.
    whole, ladder = 5 * prime.two + 11 * prime.three, (10 if ell == 2 else 15) * n.bit_length()
    logarithm = (1 if ell == 2 else 2) * e * math.log2(max(n.bit_length() / 8, 2)) / 2 + e
    fresh_orders = [n // ell**k for k in range(1, DRAWS + 1)]
    yield Call("Torsion, a new order" + tag, fresh_orders, lambda order: esidh.Torsion(p, order))
    yield Call("basis" + tag, draws, lambda d: torsion.basis(d.a), 3 * whole)
    yield Call(
        "order" + tag, draws, lambda d: torsion.order(d.a, d.kernels[n][0]), (5 if ell == 2 else 11) * e
    )
    yield Call("weil_pairing" + tag, draws, lambda d: torsion.weil_pairing(d.a, *d.bases[n]), 2 * ladder)
    yield Call("tate_pairing" + tag, draws, lambda d: torsion.tate_pairing(d.a, *d.bases[n]), 1.1 * ladder)
    yield Call("logarithm" + tag, draws, lambda d: torsion.logarithm(*d.roots[n]), 2 * logarithm)
    yield Call(
        "coordinates" + tag,
        draws,
        lambda d: torsion.coordinates(d.a, d.kernels[n], *d.bases[n]),
        4.5 * ladder + 3 * logarithm,
    )

    [chain], image = planned_products(prime=str(p), degree=str(n), points=0), (4 if ell == 2 else 6) * e
    lower = [
        (d.a, d.curve.multiply_x(n // m, d.kernels[n][0]), m)
        for d, m in zip(draws, fresh_orders, strict=True)
    ]
    yield Call("isogeny, a new degree" + tag, lower, lambda each: esidh.isogeny(p, *each), chain)
    yield Call("isogeny" + tag, draws, lambda d: esidh.isogeny(p, d.a, d.kernels[n][0], n), chain)
    walks = [[d.a for d in draws] * 8, [d.kernels[n][0] for d in draws] * 8]
    yield Call(
        "isogeny_batch" + tag,
        [walks] * 3,
        lambda w: esidh.isogeny_batch(p, *w[:1], *w[1:], n, cores=1),
        chain,
        8 * DRAWS,
    )
    yield Call("image of an x" + tag, draws, lambda d: d.isogenies[n](d.P[0]), image)
    yield Call("images" + tag, draws, lambda d: d.isogenies[n].images([d.P[0]] * BATCH), image, BATCH)
    yield Call("map_point" + tag, draws, lambda d: d.isogenies[n].map_point(d.P), 2.5 * image)
    yield Call("dual" + tag, draws, lambda d: d.isogenies[n].dual(), chain + 2 * whole + 3 * image)


def root_calls(prime: Prime, draws: list[Draw]) -> Iterator[Call]:
    torsion, bits = esidh.Torsion(prime.p), prime.p.bit_length()
    yield Call("roots of a quadratic", draws, lambda d: torsion.roots([1, d.a, 1]), 1.25 * bits)
    yield Call("roots of a cubic", draws, lambda d: torsion.roots([0, 1, d.a, 1]), 16 * bits)


def product_calls(prime: Prime, kernels: ProductKernels) -> Iterator[Call]:
    p, n = prime.p, kernels.length
    draws = [kernels.draw() for _ in range(DRAWS)]
    [chain] = planned_products(prime=str(p), degree=f"2^{n}", dimension=2, points=0)
    yield Call("product_isogeny", draws, lambda d: esidh.product_isogeny(p, d[0], d[1], n), chain)
    curves, generators, _ = zip(*draws * 8, strict=True)
    yield Call(
        "product_isogeny_batch",
        [None] * 3,
        lambda _: esidh.product_isogeny_batch(p, curves, generators, n, cores=1),
        chain,
        8 * DRAWS,
    )
    made = [(esidh.product_isogeny(p, a, kernel, n), pair) for a, kernel, pair in draws]
    yield Call("image of a pair", made, lambda each: each[0](each[1]), 8 * n)


def exchange_calls(prime: Prime) -> Iterator[Call]:
    params = esidh.Parameters.make(str(prime.p), alice_degree=str(prime.even), bob_degree=str(prime.odd))
    keygen, _, derive, *_ = planned_products(params=params)
    context, compressing = (esidh.Context(params, cores=1, compress=compress) for compress in (False, True))
    yield Call("Context", [params] * 3, lambda each: esidh.Context(each, cores=1))
    secrets = [context.random_secret("alice") for _ in range(DRAWS)]
    keys = [context.keygen("bob", context.random_secret("bob")) for _ in secrets]
    both = list(zip(secrets, keys, strict=True))
    yield Call("keygen", secrets, lambda secret: context.keygen("alice", secret), keygen)
    yield Call("derive", both, lambda each: context.derive("alice", *each), derive + 10 * prime.two)
    yield Call(
        "keygen_batch", [secrets * 8] * 3, lambda each: context.keygen_batch("alice", each), keygen, 8 * DRAWS
    )
    yield Call(
        "derive_batch",
        [None] * 3,
        lambda _: context.derive_batch("alice", secrets * 8, keys * 8),
        derive + 10 * prime.two,
        8 * DRAWS,
    )
    yield Call("validate", keys, lambda key: context.validate("bob", key), 10 * prime.two)
    yield Call("compress", keys, lambda key: compressing.compress("bob", key))
    kem = esidh.Kem(context)
    public_key, secret_key = kem.keygen()
    ciphertexts = [kem.encapsulate(public_key)[0] for _ in secrets]
    yield Call(
        "encapsulate", secrets, lambda _: kem.encapsulate(public_key), keygen + derive + 10 * prime.two
    )
    yield Call("decapsulate", ciphertexts, lambda each: kem.decapsulate(secret_key, each), keygen + derive)


def all_calls(prime: Prime, draws: list[Draw], kernels: ProductKernels) -> Iterator[Call]:
    return itertools.chain(
        point_calls(prime, draws),
        order_calls(prime, draws, 2),
        order_calls(prime, draws, 3),
        root_calls(prime, draws),
        product_calls(prime, kernels),
        exchange_calls(prime),
    )
