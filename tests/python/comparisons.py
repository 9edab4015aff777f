"""Compares every computation on one curve with PARI/GP."""

import ctypes
import json
import warnings
from collections.abc import Iterable
from typing import Any

from curves import CURVES, gp_value
from package import PackageTest, pari

import esidh
from esidh import Element, Torsion
from esidh._native import FOLDER, check


def encoded(p: int, *elements: Element) -> bytes:
    size = (p.bit_length() + 7) // 8
    return b"".join(part.to_bytes(size, "little") for element in elements for part in element)


def decoded(p: int, data: bytes) -> list[Element]:
    size = (p.bit_length() + 7) // 8
    parts = [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
    return list(zip(parts[::2], parts[1::2], strict=True))


def chain(
    p: int, degree: int, a: Element, kernel: Element, xs: list[Element], options: str
) -> tuple[Element, list[Element | None]]:
    """The codomain and the images from the C API's chain, which the package does not offer."""
    library, handle, size = ctypes.CDLL(str(FOLDER / "libesidh.so")), ctypes.c_void_p(), len(encoded(p, a))
    numbers = hex(p).encode(), hex(degree).encode(), ctypes.c_size_t(len(xs))
    check(library.esidh_chain_open(ctypes.byref(handle), *numbers, options.encode()))
    codomain, images, flags = map(ctypes.create_string_buffer, (size, size * len(xs), len(xs)))
    given = encoded(p, a), encoded(p, kernel), encoded(p, *xs)
    status = library.esidh_chain_compute(handle, ctypes.c_size_t(size), *given, codomain, images, flags)
    library.esidh_chain_close(handle)
    check(status)
    pairs = zip(decoded(p, images.raw), flags.raw, strict=True)
    return decoded(p, codomain.raw)[0], [None if in_kernel else x for x, in_kernel in pairs]


def gp(p: int, a: Element, script: str) -> list[Any]:
    """The script has the curve as E."""
    return pari(f"{CURVES}field({p}); E = montgomery({gp_value(a)});\n{{{script}}}")


def special_curves(p: int) -> tuple[Element, ...]:
    return gp(p, (0, 0), "show(special_curves())")[0]


class Comparisons(PackageTest):
    def check_torsion(self, p: int, a: Element, order: int) -> None:
        torsion = Torsion(p, order)
        first, second = torsion.basis(a)
        [(is_basis, weil, u, v, combined, its_order, power, roots), *tates] = gp(
            p,
            a,
            f"""n = {order}; [P, Q] = {gp_value([first, second])};
            w = i^0 * ellweilpairing(E, P, Q, n); u = random(n); v = random(n);
            R = elladd(E, ellmul(E, P, u), ellmul(E, Q, v));
            show([is_basis(E, P, Q, n), w, u, v, R, n / gcd([n, u, v]), w^u,
                  polrootsmod('x^3 + E.a2 * 'x^2 + 'x)~]);
            foreach ([0, 1, i, 5] * i^0, x, foreach (ellordinate(E, x), y,
              show([[x, y], i^0 * elltatepairing(E, P, [x, y], n)^((p^2 - 1) / n)])))""",
        )
        self.assertTrue(is_basis)
        self.assertEqual(torsion.weil_pairing(a, first, second), weil)
        self.assertEqual(torsion.coordinates(a, combined, first, second), (u, v))
        self.assertEqual(torsion.order(a, combined[0]) if combined else 1, its_order)
        self.assertEqual(torsion.logarithm(power, weil), u)
        self.assertEqual(torsion.roots([0, 1, a, 1]), sorted(roots))
        self.assertEqual([(r, torsion.tate_pairing(a, first, r)) for r, _ in tates], tates)

    def check_isogenies(self, p: int, a: Element, degree: int, count: int = 1, cores: int = 1) -> None:
        """The kernels are the two points of a basis, so one holds (0,0) if the degree is even.

        The points are the kernel's generator, a few with special x, and `count` random ones.
        """
        for kernel in Torsion(p, degree).basis(a):
            [points, expected] = gp(
                p,
                a,
                f"""K = {gp_value(kernel)};
                points = concat([[[x, y] | y <- ellordinate(E, x)] | x <- [0, 1, -1, i] * i^0]);
                points = concat([[K], Set(points), vector({count}, k, random(E))]);
                points = [P | P <- points, P != [0]][1 .. min(#points, 256)];
                [F, images] = quotient(E, K, primes_of({degree}), points);
                show(points); show([F.j, [if (P == [0], P, invariant(F, P[1])) | P <- images]])""",
            )
            xs = [x for x, _ in points]
            phi = esidh.isogeny(p, a, kernel[0], degree, cores=cores, oversubscribe=True)
            mapped = phi.map_points(points)
            self.assertEqual([image and image[0] for image in mapped], phi.images(xs))
            self.assertEqual([slope and slope[0] for slope in phi.slopes(xs)], phi.images(xs))
            chained = chain(p, degree, a, kernel[0], xs, f"cores={cores} oversubscribe=1")
            *ours, are_on_curve = gp(
                p,
                a,
                f"""foreach ({gp_value([[phi.curve_a, phi.images(xs)], list(chained)])}, found,
                  F = montgomery(found[1]);
                  show([F.j, [if (x === [0], x, invariant(F, x)) | x <- found[2]]]));
                show(vecmin(ellisoncurve(montgomery({gp_value(phi.curve_a)}), {gp_value(mapped)})))""",
            )
            self.assertEqual(ours, [expected, expected])
            self.assertTrue(are_on_curve)

    def set_on(self, p: int, a: Element, alice_degree: int, bob_degree: int) -> esidh.Parameters:
        file: dict[str, Any] = {"format": 1, "name": "special", "prime": hex(p), "curve_a": gp_value(a)}
        for role, degree in [("alice", alice_degree), ("bob", bob_degree)]:
            first, second = ([*map(gp_value, point)] for point in Torsion(p, degree).basis(a))
            file[role] = {"degree": hex(degree), "P": first, "Q": second}
        return esidh.Parameters.load(json.dumps(file))

    def check_exchange(
        self, parameters: esidh.Parameters, secrets: Iterable[tuple[int, int]], *variations: dict[str, Any]
    ) -> None:
        """Each variation has the options of one context."""
        p, pairs = parameters.prime, list(secrets)
        bases = [parameters.basis(role) for role in ("alice", "bob")]
        # Both kernels together generate that of the walk to the shared curve.
        js = gp(
            p,
            parameters.curve_a,
            f"""n = {parameters.alice_degree * parameters.bob_degree};
            bases = {gp_value(bases)};
            foreach ({[list(pair) for pair in pairs]}, m,
              K = elladd(E, kernel(bases[1], m[1]), kernel(bases[2], m[2]));
              show(quotient(E, K, primes_of(n), [])[1].j))""",
        )
        shared = [encoded(p, j) for j in js]
        of = dict(zip(("alice", "bob"), zip(*pairs, strict=True), strict=True))
        for options in variations:
            with self.subTest(**options), warnings.catch_warnings():
                warnings.simplefilter("ignore", esidh.Notice)
                context = esidh.Context(parameters, **{"cores": 1} | options)
                for owner, peer in [("alice", "bob"), ("bob", "alice")]:
                    keys = [context.keygen(owner, secret) for secret in of[owner]]
                    for key in keys:
                        context.validate(owner, key)
                    self.assertEqual(context.keygen_batch(owner, of[owner]), keys)
                    self.assertEqual(
                        [context.derive(peer, *each) for each in zip(of[peer], keys, strict=True)], shared
                    )
                    self.assertEqual(context.derive_batch(peer, of[peer], keys), shared)
