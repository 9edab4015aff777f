"""What OpenMP's variables do to a process that loads the library, and what they must not do."""

import json
import os
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any

from package import TOY, PackageTest

import esidh
from esidh._native import FOLDER

CPUS = sorted(os.sched_getaffinity(0))
BINDINGS = [
    {"OMP_PROC_BIND": "true"},
    {"OMP_PLACES": "threads"},
    {"OMP_PROC_BIND": "spread", "OMP_PLACES": "cores"},
    {"GOMP_CPU_AFFINITY": " ".join(map(str, reversed(CPUS)))},
]
with_libgomp = unittest.skipUnless(
    "libgomp" in Path("/proc/self/maps").read_text(), "only GCC's runtime binds the thread that loads it"
)
HELPERS = """
import ctypes, json, os, subprocess, sys
def mask():
    return sorted(os.sched_getaffinity(0))
def childs_cpus():
    return int(subprocess.check_output(["nproc"], env={"PATH": os.environ["PATH"]}))
def threads(**options):
    import esidh
    context = esidh.Context("p434", **options)
    context.keygen("bob", 1)
    return context.threads_used
"""


class OpenMp(PackageTest):
    def setUp(self) -> None:
        super().setUp()
        if esidh.Context(TOY, cores=2).options["cores"] < 2:
            self.skipTest("needs two cores")

    def value(self, variables: dict[str, str], first: str, expression: str) -> Any:
        """Runs a statement and then evaluates an expression, in a new process with these variables."""
        script = f"{HELPERS}{first}\nprint(json.dumps({expression}))"
        return json.loads(subprocess.check_output([sys.executable, "-c", script], env=os.environ | variables))

    def test_a_binding_leaves_python_and_its_children_their_mask_and_teams_their_cores(self) -> None:
        for variables in BINDINGS:
            found = self.value(variables, "import esidh", "[mask(), threads(cores=2), mask(), childs_cpus()]")
            self.assertEqual(found, [CPUS, 2, CPUS, len(CPUS)], variables)

    @with_libgomp
    def test_the_library_itself_gives_the_mask_back_whatever_the_places_leave_out(self) -> None:
        load = f"ctypes.CDLL({str(FOLDER / 'libesidh.so')!r})"
        found = self.value({"OMP_PLACES": f"{{{CPUS[-1]}}}"}, load, "[mask(), threads(), mask()]")
        self.assertEqual(found, [CPUS, 1, CPUS])

    def test_num_threads_caps_the_default_but_not_a_number_that_is_asked_for(self) -> None:
        both = "[threads(), threads(cores=2)]"
        for value in ("1", "1,4"):
            self.assertEqual(self.value({"OMP_NUM_THREADS": value}, "", both), [1, 2])
        self.assertEqual(self.value({}, "import esidh; os.environ['OMP_NUM_THREADS'] = '1'", both), [1, 2])
        uncapped = self.value({}, "os.environ.pop('OMP_NUM_THREADS', None)", "threads()")
        self.assertGreater(uncapped, 1)
        self.assertEqual(self.value({"OMP_NUM_THREADS": "4096"}, "", "threads()"), uncapped)

    def test_the_library_stays_loaded_under_its_idle_workers(self) -> None:
        # An object with this flag in its dynamic section survives every dlclose.
        self.assertIn(
            "NODELETE", subprocess.check_output(["readelf", "-d", FOLDER / "libesidh.so"], text=True)
        )

    @with_libgomp
    def test_a_binding_does_not_widen_a_mask_that_python_has_narrowed(self) -> None:
        first = f"import esidh; os.sched_setaffinity(0, [{CPUS[0]}])"
        self.assertEqual(self.value({"OMP_PLACES": "threads"}, first, "threads(cores=2)"), 1)
