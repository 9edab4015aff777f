"""What the scripts decide on a system whose apt, dpkg and CMake only note their arguments."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
NOTE = 'echo "$*" >>"$NOTES/${0##*/}"'
MOCKS = {
    "apt-get": f'{NOTE}; case "$*" in *install*) exit "${{APT_STATUS:-0}}" ;; esac',
    "cmake": f'{NOTE}; [ -z "$CMAKE_FAILS" ] || {{ touch "$4/CMakeCache.txt"; exit 1; }}',
    "ctest": NOTE,
    "dpkg": 'echo "${ARCHITECTURE:-amd64}"',
    "dpkg-query": 'case " $INSTALLED " in *" $4 "* | " all ") echo installed ;; *) exit 1 ;; esac',
    "sudo": 'exec "$@"',
}


class Scripts(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        shutil.copytree(SCRIPTS, self.root / "scripts")
        (self.root / "notes").mkdir()
        programs = {f"mocks/{name}": body for name, body in MOCKS.items()} | {"build/bin/esidh": NOTE}
        for name, body in programs.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"#!/bin/sh\n{body}\n")
            path.chmod(0o755)

    def shell(self, line, status=0, **env):
        env |= {"PATH": f"{self.root}/mocks:/usr/bin:/bin", "NOTES": str(self.root / "notes")}
        done = subprocess.run(
            ["bash", "-c", line], cwd=self.root, env=env, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def last_call(self, program):
        """Returns the arguments of the program's last call, and forgets all its calls."""
        notes = self.root / "notes" / program
        if not notes.exists():
            return None
        words = notes.read_text().splitlines()[-1].split()
        notes.unlink()
        return words

    def test_xbyak_zydis_and_the_cross_compiler_are_installed_on_amd64_only(self):
        asked = {}
        for architecture in ["amd64", "arm64"]:
            self.shell(
                "source scripts/common.sh; install_packages build test check lint", ARCHITECTURE=architecture
            )
            asked[architecture] = set(self.last_call("apt-get"))
        self.assertEqual(
            asked["amd64"] ^ asked["arm64"], {"libxbyak-dev", "libzydis-dev", "g++-aarch64-linux-gnu"}
        )
        self.assertLess(asked["arm64"], asked["amd64"])

    def test_only_a_build_on_arm64_needs_vixl(self):
        for architecture in ["amd64", "arm64"]:
            self.shell("source scripts/common.sh; install_packages build test", ARCHITECTURE=architecture)
            self.assertEqual("libvixl-dev" in self.last_call("apt-get"), architecture == "arm64")

    def test_either_pkg_config_will_do(self):
        for installed, expected in [("", ["pkgconf"]), ("pkg-config", []), ("pkgconf", [])]:
            self.shell("scripts/run", INSTALLED=installed)
            self.assertEqual(
                [word for word in self.last_call("apt-get") if "pkg" in word.split("-")[0]], expected
            )

    def test_apt_may_remove_nothing_and_its_refusal_stops_the_script(self):
        self.assertRegex(self.shell("scripts/test", 2, APT_STATUS="100"), "error: .*remove.*libgmp-dev")
        self.assertIn("--no-remove", self.last_call("apt-get"))
        self.assertIsNone(self.last_call("cmake"))

    def test_apt_is_left_alone_if_nothing_is_missing(self):
        self.shell("scripts/test", INSTALLED="all")
        self.assertIsNone(self.last_call("apt-get"))

    def test_run_builds_the_program_and_the_shared_library(self):
        self.shell("scripts/run --rounds 2")
        self.assertEqual(self.last_call("cmake")[-3:], ["--target", "esidh_cli", "esidh_shared"])
        self.assertEqual(self.last_call("esidh"), ["bench", "--rounds", "2"])

    def test_the_build_takes_the_cpus_of_the_affinity_mask(self):
        cpus = os.sched_getaffinity(0)
        for line, jobs in [
            (f"taskset -c {min(cpus)} scripts/run", 1),
            (f"OMP_NUM_THREADS=77 taskset -c {min(cpus)} scripts/run", 1),
            ("CMAKE_BUILD_PARALLEL_LEVEL=5 scripts/run", 5),
        ]:
            self.shell(line)
            self.assertIn(f"--parallel {jobs} ", " ".join(self.last_call("cmake")), line)

    def test_a_failed_first_attempt_leaves_no_cache_and_a_later_one_keeps_it(self):
        cache = self.root / "build" / "CMakeCache.txt"
        self.shell("scripts/run", 2, CMAKE_FAILS="1")
        self.assertFalse(cache.exists())
        cache.touch()
        self.shell("scripts/run", 2, CMAKE_FAILS="1")
        self.assertTrue(cache.exists())
