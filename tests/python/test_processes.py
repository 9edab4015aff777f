"""Threads, other processes and Ctrl-C."""

import multiprocessing
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from package import TOY, PackageTest, known_answers

import esidh

INHERITED = {}


def inherited_keygen(secret):
    return INHERITED["context"].keygen("bob", secret)


class Processes(PackageTest):
    def setUp(self):
        super().setUp()
        cases = known_answers("p434")
        self.secrets, self.keys = ([case[key] for case in cases] for key in ("bob_secret", "bob_public"))

    def test_threads_may_share_a_context_and_the_plans_of_isogenies(self):
        context = esidh.Context("p434", cores=2)
        p434 = context.parameters

        def codomain(_):
            return esidh.isogeny(p434.prime, p434.curve_a, p434.basis("bob")[0], p434.bob_degree).curve_a

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(
                list(pool.map(lambda secret: context.keygen("bob", secret), self.secrets)), self.keys
            )
            self.assertEqual(set(pool.map(codomain, range(20))), {codomain(0)})

    def test_pools_of_every_kind_work_after_the_parent_has_used_a_team(self):
        context = INHERITED["context"] = esidh.Context("p434", cores=2)
        context.keygen("bob", 1)
        phi, torsion = esidh.isogeny(431, (423, 329), (410, 218), 16, cores=2), esidh.Torsion(431, 27)
        for method in ("fork", "spawn", "forkserver"):
            with self.subTest(method), multiprocessing.get_context(method).Pool(2) as pool:
                self.assertEqual(
                    pool.starmap(context.keygen, [("bob", each) for each in self.secrets]), self.keys
                )
                self.assertEqual(pool.map(phi, range(5)), phi.images(range(5)))
                self.assertEqual(pool.apply(torsion.basis, [6]), torsion.basis(6))
                self.fails(esidh.BatchError, "item 1", pool.apply, context.keygen_batch, ["bob", [1, -1]])
                if method == "fork":
                    self.assertEqual(pool.map(inherited_keygen, self.secrets), self.keys)

    def test_a_pickle_does_not_need_the_sets_file(self):
        path = self.folder / "set.json"
        path.write_text(TOY.read_text())
        kem = esidh.Kem(path, cores=1)
        stored = pickle.dumps(kem)
        path.unlink()
        public, secret = kem.keygen()
        ciphertext, shared = pickle.loads(stored).encapsulate(public)
        self.assertEqual(kem.decapsulate(secret, ciphertext), shared)

    def test_ctrl_c_ends_work_that_would_take_hours(self):
        """Another thread sends it from Python, which it can only do while the GIL is free."""
        out = self.folder / "run.json"
        for work in [
            "context.keygen_batch('bob', range(200_000))",
            "phi.images([5] * 1_000_000)",
            f"esidh.bench('p434', cores=1, seconds=3600, out={str(out)!r})",
        ]:
            script = f"""if True:
                import os, signal, threading, esidh
                signal.signal(signal.SIGINT, signal.default_int_handler)
                context = esidh.Context("bsidh-p253", cores=1)
                set = context.parameters
                phi = esidh.isogeny(set.prime, set.curve_a, set.basis("bob")[0], set.bob_degree)
                threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
                {work}"""
            done = subprocess.run(
                [sys.executable, "-c", script], capture_output=True, text=True, timeout=120, check=False
            )
            self.assertEqual(done.returncode, -signal.SIGINT, done.stderr)
            self.assertTrue(done.stderr.endswith("KeyboardInterrupt\n"), done.stderr)
