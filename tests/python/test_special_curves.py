"""Every computation on j = 1728, j = 0, A = 6 and other curves over Fp, at real sizes.

A random curve is never one of these, but most schemes start from one.
"""

from comparisons import Comparisons, encoded, gp, special_curves
from curves import gp_value

import esidh

P132 = 2**63 * 3**40 * 31 - 1
P135 = 2**64 * 3**20 * 5**14 * 57 - 1
P434 = 2**216 * 3**137 - 1
P751 = 2**372 * 3**239 - 1


class SpecialCurves(Comparisons):
    def test_bases_pairings_logarithms_and_roots(self) -> None:
        for p, orders in [(P135, [2, 2**64, 3**20 * 5**14]), (P434, [P434 + 1]), (P751, [2**372])]:
            for a in special_curves(p):
                for order in orders:
                    with self.subTest(p=p, a=a, order=order):
                        self.check_torsion(p, a, order)

    def test_chains_and_isogenies(self) -> None:
        for p, degrees in [(P135, [2, 4, 2**63 * 3**20 * 5**14 * 19]), (P434, [2**216])]:
            for a in special_curves(p):
                for degree in degrees:
                    with self.subTest(p=p, a=a, degree=degree):
                        self.check_isogenies(p, a, degree)

    def test_exchanges_that_start_there(self) -> None:
        for p, alice, bob in [(P132, 2**63, 3**40), (P135, 2**64, 3**20 * 5**14)]:
            for a in special_curves(p):
                with self.subTest(p=p, a=a):
                    secrets = [(0, 0), (alice - 1, bob - 1), (alice // 3, bob // 2)]
                    variations = {}, {"compress": True}, {"model": "edwards"}
                    self.check_exchange(self.set_on(p, a, alice, bob), secrets, *variations)

    def test_keys_that_lie_there(self) -> None:
        """A set's basis for one party has the form of the other party's key, and lies on the set's curve."""
        for p, alice, bob in [(P135, 2**64, 3**20 * 5**14), (P434, 2**216, 3**137)]:
            curves = special_curves(p)
            plain, compressing = (
                esidh.Context(self.set_on(p, curves[-1], alice, bob), cores=1, compress=compress)
                for compress in (False, True)
            )
            for a in curves:
                there = self.set_on(p, a, alice, bob)
                for role, owner, degree in [("alice", "bob", alice), ("bob", "alice", bob)]:
                    with self.subTest(p=p, a=a, owner=owner):
                        key, secret = encoded(p, *there.basis(role)), degree // 7
                        [j] = gp(
                            p,
                            a,
                            f"""K = kernel({gp_value(there.basis(role))}, {secret});
                            show(quotient(E, K, primes_of({degree}), [])[1].j)""",
                        )
                        short = compressing.compress(owner, key)
                        compressing.validate(owner, short)
                        self.assertEqual(plain.derive(role, secret, key), encoded(p, j))
                        self.assertEqual(compressing.derive(role, secret, short), encoded(p, j))
