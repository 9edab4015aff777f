"""What the package declares is true."""

import ctypes
import doctest
import inspect
import re
import subprocess
import sys

from package import TESTS, PackageTest

import esidh
from esidh._native import FOLDER, c


class Declarations(PackageTest):
    def test_every_call_that_the_library_exports_gets_its_types_from_the_header(self):
        symbols = subprocess.check_output(["nm", "-D", "--defined-only", FOLDER / "libesidh.so"], text=True)
        self.assertEqual(set(vars(c)), set(re.findall(r" esidh_(\w+)", symbols)))
        pointer, text, size = ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t
        for function, result, arguments in [
            (c.last_error, text, []),
            (c.close, None, [pointer]),
            (c.describe_set, ctypes.c_int, [text, pointer]),
            (c.secret_size, size, [pointer, ctypes.c_int]),
            (c.chain_open, ctypes.c_int, [pointer, text, text, size, text]),
        ]:
            self.assertEqual((function.restype, list(function.argtypes)), (result, arguments))

    def test_everything_public_has_a_docstring(self):
        public = [
            each
            for name in esidh.__all__
            if inspect.isfunction(each := getattr(esidh, name)) or type(each) is type
        ]
        for owner in list(public):
            public += [getattr(owner, name) for name in vars(owner) if not name.startswith("_")]
        self.assertEqual([each for each in public if not each.__doc__], [])

    def test_the_examples_in_the_docstring_and_the_manual_run(self):
        self.assertEqual(doctest.testmod(esidh).failed, 0)
        for page in ("README.md", "docs/python.md", "docs/products.md"):
            blocks = re.findall(r"```python\n(.*?)```", (TESTS.parent / page).read_text(), flags=re.S)
            self.assertTrue(blocks)
            subprocess.run([sys.executable, "-c", "".join(blocks)], cwd=self.folder, check=True)

    def test_the_package_does_not_import_sage_and_its_sage_module_says_what_it_needs(self):
        script = "import sys; sys.modules['sage'] = None; import esidh; print('fine'); import esidh.sage"
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
        self.assertEqual(done.stdout, "fine\n")
        self.assertIn("esidh.sage needs SageMath", done.stderr)

    def test_an_old_sage_is_told_the_least_version(self):
        (self.folder / "sage").mkdir()
        for name, text in {"__init__": "", "all": "", "version": "version = '9.5'"}.items():
            (self.folder / "sage" / f"{name}.py").write_text(text)
        script = f"import sys; sys.path.insert(0, {str(self.folder)!r}); import esidh.sage"
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
        self.assertIn("ImportError: esidh.sage needs SageMath 10.3 or later, and this is 9.5", done.stderr)
        self.assertIn("10.3", (TESTS.parent / "docs" / "sage.md").read_text())

    def test_the_command_warns_first_and_has_the_packages_version(self):
        def output(word):
            return subprocess.check_output([sys.executable, "-m", "esidh", word], text=True)

        self.assertIn("broken", output("--help")[:200])
        self.assertIn(esidh.__version__, output("--version"))
