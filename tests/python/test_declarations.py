"""What the package declares is true."""

import doctest
import inspect
import re
import subprocess
import sys

from package import TESTS, PackageTest

import esidh
from esidh._native import SIGNATURES


def letter(declaration):
    if "*" in declaration:
        return "s" if re.fullmatch(r"const char\* ?\w*", declaration) else "p"
    return {"int": "i", "size_t": "n", "void": "v"}[declaration.split()[0]]


class Declarations(PackageTest):
    def test_each_signature_is_the_headers(self):
        header = " ".join(
            re.sub(r"/\*.*?\*/", "", (TESTS.parent / "esidh" / "esidh.h").read_text(), flags=re.S).split()
        )
        declared = {
            name: f"{letter(result)}:"
            + "".join(letter(each.strip()) for each in arguments.split(",")).strip("v")
            for result, name, arguments in re.findall(
                r"(int|size_t|void|const char\*) esidh_(\w+)\((.*?)\)", header
            )
        }
        self.assertEqual(SIGNATURES, {name: declared[name] for name in SIGNATURES})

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
