"""A child that is forked while another thread is inside the library."""

import os
import subprocess
import sys
import unittest

from package import PackageTest, known_answers

# Each child does the work that its parent's other thread is in the middle of. An alarm ends one that hangs.
SCRIPT = """
import os, signal, threading, time, esidh
{prepare}
def work():
    assert {work}
def work_until_forked():
    begun.set()
    work()
    while len(children) < 6:
        work()
begun, children = threading.Event(), []
thread = threading.Thread(target=work_until_forked)
thread.start()
begun.wait()
while len(children) < 6:
    time.sleep(0.001 * len(children))
    if (child := os.fork()) == 0:
        signal.alarm(60)
        work()
        os._exit(0)
    children.append(child)
thread.join()
print([os.waitpid(child, 0)[1] for child in children])
"""


@unittest.skipIf("SANITIZED" in os.environ, "a child may find the sanitizer's own allocator locked")
class Forks(PackageTest):
    def survives(self, work: str, prepare: str = "") -> None:
        done = subprocess.run(
            [sys.executable, "-c", SCRIPT.format(prepare=prepare, work=work)],
            env=os.environ | {"ESIDH_AUTO": "race"},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(done.stdout, f"{[0] * 6}\n", done.stderr)
        self.assertNotIn("Traceback", done.stderr)

    def test_while_back_ends_race(self) -> None:
        self.survives(
            "all(esidh.Torsion(2**n - 1, 2).logarithm(-1, -1) == 1 for n in (31, 61, 89, 107, 127))"
        )

    def test_while_the_machine_is_read_and_openmp_starts(self) -> None:
        # Both are brief and happen once in a process, so the forks need many tries to meet them.
        for _ in range(20):
            self.survives("esidh.isogeny(431, 6, 0, 2, cores=2, backend='portable')(0) is None")

    def test_while_tables_of_logarithms_are_made(self) -> None:
        self.survives("torsion.logarithm(1, 1) == 0", "torsion = esidh.Torsion('2^372*3^239-1')")

    def test_while_the_formulas_for_y_are_compiled(self) -> None:
        prepare = """if True:
            p = 4*3*5*7*11*13*17*19*23*29*31*37*41*43*47*53*59*61*67*71 - 1
            kernel = esidh.Torsion(p).basis(6)[0]
            phi = esidh.isogeny(p, 6, kernel[0], p + 1)"""
        self.survives("phi.map_point(kernel) is None", prepare)

    def test_while_a_prime_gets_the_code_for_new_degrees(self) -> None:
        prepare = """if True:
            p = 4*3*5*7*11*13*17*19*23*29*31*37*41*43*47*53*59*61*67*71 - 1
            kernels = {n: esidh.Torsion(p, n).basis(6)[0][0] for n in (37, 41, 43, 47, 53, 71)}"""
        self.survives("all(esidh.isogeny(p, 6, x, n)(x) is None for n, x in kernels.items())", prepare)

    def test_while_a_team_runs_in_the_same_context(self) -> None:
        case = known_answers("p434")[-1]
        self.survives(
            f"context.keygen('bob', {case['bob_secret']}) == {case['bob_public']!r}",
            "context = esidh.Context('p434', cores=2)",
        )

    def test_while_an_isogenys_constants_and_dual_are_worked_out(self) -> None:
        prepare = """if True:
            p434 = esidh.Parameters.load("p434")
            def make():
                return esidh.isogeny(p434.prime, p434.curve_a, p434.basis("bob")[0], p434.bob_degree)
            make().dual()"""
        self.survives("make().curve_b == make().dual().curve_b == (1, 0)", prepare)
