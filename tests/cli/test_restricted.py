"""A machine that withholds threads, stack or executable memory gets the right answer and a notice."""

import ctypes
import itertools
import json
import os
import re
import resource
import unittest
from pathlib import Path

from program import SANITIZED, ProgramTest, known_answers

CASE = known_answers("p434")[-1]
EXCHANGE = ["exchange", "--params", "p434", "--cores", 2, "--oversubscribe", "--json"]
EXCHANGE += ["--alice-secret", CASE["alice_secret"], "--bob-secret", CASE["bob_secret"]]


def limited(**limits):
    def apply():
        for name, value in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))

    return apply


class Restricted(ProgramTest):
    def runs_alone(self, cause, **options):
        done = self.esidh(*EXCHANGE, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        result = json.loads(done.stdout)
        self.assertEqual((result["alice_shared"], result["threads"]), (CASE["shared"], 1))
        self.assertIn(cause, done.stderr)

    @unittest.skipIf(SANITIZED, "it caps the address space")
    def test_no_room_for_a_second_threads_stack(self):
        self.runs_alone("limits", preexec_fn=limited(AS=512 << 20, STACK=512 << 20))
        self.runs_alone("limits", preexec_fn=limited(AS=512 << 20), env={"OMP_STACKSIZE": "1G"})

    def test_workers_with_too_little_stack(self):
        for variable in [{"OMP_STACKSIZE": "32k"}, {"OMP_STACKSIZE": "20000 B"}, {"GOMP_STACKSIZE": "16"}]:
            self.runs_alone("OMP_STACKSIZE", env=variable)

    def test_each_small_stack_is_enough_or_is_refused(self):
        statuses = set()
        for kib in [64, 96, 128, 160, 256]:
            done = self.esidh(*EXCHANGE, preexec_fn=limited(STACK=kib << 10))
            statuses.add(done.returncode)
            self.assertIn(CASE["shared"] if done.returncode == 0 else "ulimit -s", done.stdout + done.stderr)
        self.assertEqual(statuses, {0, 2})

    def test_info_shows_the_team_that_would_run(self):
        for variable in [{"OMP_THREAD_LIMIT": "1"}, {"OMP_STACKSIZE": "32k"}]:
            info = self.json("info", env=variable)
            self.assertEqual((info["cores"], len(info["placement"])), (1, 1))

    def test_info_shows_the_back_end_that_would_run(self):
        prctl = ctypes.CDLL(None).prctl
        set_mdwe, get_mdwe = 65, 66  # With these, Linux refuses to make written memory executable.
        if prctl(get_mdwe, 0, 0, 0, 0) < 0:
            self.skipTest("this kernel cannot refuse executable memory")
        self.assertEqual(
            self.json("info", preexec_fn=lambda: prctl(set_mdwe, 1, 0, 0, 0))["backend"], "portable"
        )

    def test_a_perf_map_names_the_generated_routines_on_request(self):
        def lines_of_map(value):
            pid = self.folder / "pid"
            done = self.esidh(
                *EXCHANGE, env={"ESIDH_PERF_MAP": value}, preexec_fn=lambda: pid.write_text(str(os.getpid()))
            )
            path = Path(f"/tmp/perf-{pid.read_text()}.map")
            self.addCleanup(path.unlink, missing_ok=True)
            return json.loads(done.stdout)["backend"], path.read_text().splitlines() if path.exists() else []

        self.assertEqual(lines_of_map("0")[1], [])
        backend, lines = lines_of_map("1")
        if backend == "portable":
            self.skipTest("this CPU runs no generated code")
        rows = sorted((int(at, 16), int(size, 16), name) for at, size, name in map(str.split, lines))
        self.assertTrue(any(re.fullmatch(rf"esidh_{backend}_\d+_\w+_formula", name) for _, _, name in rows))
        for (at, size, _), (following, _, _) in itertools.pairwise(rows):
            self.assertTrue(at < at + size <= following)
