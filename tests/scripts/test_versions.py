"""A tool or a library that is too old is named, with the version that is needed."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Versions(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_in_folder(self, *words, **env):
        return subprocess.run(
            words, cwd=self.folder, env=os.environ | env, capture_output=True, text=True, check=False
        )

    def refusal(self, compiler, version, lacking=(), **env):
        """Returns the errors of cmake/dependencies.cmake, in a project that claims this compiler."""
        packages = self.folder / "modules"
        packages.mkdir(exist_ok=True)
        for package in ["fmt", "nlohmann_json", "CLI11", "OpenSSL", "OpenMP"]:
            found = {"OpenSSL": "OPENSSL", "OpenMP": "OpenMP_CXX"}.get(package, package)
            (packages / f"Find{package}.cmake").write_text(f"set({found}_FOUND {package not in lacking})")
        (self.folder / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.22)
            project(claims NONE)
            set(CMAKE_MODULE_PATH "{packages}")
            set(CMAKE_CXX_COMPILER_ID {compiler})
            set(CMAKE_CXX_COMPILER_VERSION {version})
            set(XBYAK_INCLUDE_DIR anywhere CACHE PATH "")
            include("{ROOT}/cmake/dependencies.cmake")""")
        build = tempfile.mkdtemp(dir=self.folder)
        done = self.run_in_folder(os.environ.get("CMAKE", "cmake"), "-S", ".", "-B", build, **env)
        return done.stderr if done.returncode else ""

    def gmp(self, version):
        """Returns an environment in which pkg-config finds only this GMP, and hwloc."""
        (self.folder / "hwloc.pc").write_text("Name: hwloc\nDescription: hwloc\nVersion: 2.4.0\n")
        (self.folder / "gmpxx.pc").write_text(f"Name: GMP\nDescription: GMP\nVersion: {version}\n")
        return {"PKG_CONFIG_LIBDIR": str(self.folder), "PKG_CONFIG_PATH": "", "CMAKE_PREFIX_PATH": ""}

    def test_the_least_versions_pass(self):
        self.assertEqual(self.refusal("GNU", "12.1.0", **self.gmp("6.2.0")), "")
        self.assertEqual(self.refusal("Clang", "14.0.0", **self.gmp("6.2.0")), "")

    def test_an_old_compiler_is_named(self):
        self.assertIn("GCC 11.4.0 is too old; esidh needs GCC 12 or Clang 14", self.refusal("GNU", "11.4.0"))
        self.assertIn("Clang 9.0.1 is too old", self.refusal("Clang", "9.0.1"))

    def test_one_message_names_every_library_that_is_old_or_missing_and_its_package(self):
        message = self.refusal("GNU", "12.1.0", lacking=["CLI11"], **self.gmp("6.1.2"))
        self.assertIn("GMP 6.2 or later", message)
        self.assertIn("CLI11 2.1 or later is missing", message)
        self.assertIn("apt-get install libgmp-dev libcli11-dev\n", message)
        self.assertIn("conda install gmp cli11\n", message)

    def plot_after(self, preparation):
        script = f"import runpy, sys\n{preparation}\nrunpy.run_path(sys.argv[1], run_name='__main__')"
        done = self.run_in_folder(sys.executable, "-B", "-c", script, ROOT / "render" / "plots" / "plots.py")
        return done.returncode, done.stdout

    def test_the_plotting_script_names_an_old_python(self):
        old = "sys.version_info, sys.version = (3, 9, 18), '3.9.18 (default)'"
        self.assertEqual(self.plot_after(old), (4, "Python 3.9.18\n"))

    def test_the_plotting_script_names_an_old_matplotlib(self):
        old = """from unittest.mock import Mock
for part in ["", ".collections", ".colors", ".figure", ".lines", ".patches", ".ticker"]:
    sys.modules["matplotlib" + part] = Mock(__version__="3.5.1", Figure=object)"""
        self.assertEqual(self.plot_after(old), (4, "matplotlib 3.5.1\n"))
