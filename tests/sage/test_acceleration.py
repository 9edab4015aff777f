"""What the acceleration recognises, reports and restores."""

import gc
import hashlib
import importlib
import inspect
import itertools
import os
import sys
import tempfile
from importlib.machinery import SourceFileLoader
from pathlib import Path
from unittest import mock

from accelerated import LARGE, ORDER
from curves import SageTest, gaussian, supersingular
from sage.all import ZZ, discrete_log
from standins import lines, tools

from esidh.sage import accelerate, torsion_basis
from esidh.sage.acceleration import helpers, recognition

TOOLS, LINES = (Path(each.__file__).read_text() for each in (tools, lines))


def digests_of_standins():
    known = {}
    for candidate in itertools.chain(*map(helpers.candidates, (tools, lines))):
        for each in recognition.reached(candidate.function, candidate.owner):
            known[each.__name__] = f"{known.get(each.__name__, '')} {recognition.digest(each.__code__)}"
    return known


class Recognition(SageTest):
    def setUp(self):
        super().setUp()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "carried").mkdir()
        self.enterContext(mock.patch.object(sys, "path", [str(self.folder), *sys.path]))
        self.enterContext(mock.patch.dict(recognition.KNOWN, digests_of_standins()))
        self.addCleanup(
            lambda: [sys.modules.pop(name) for name in list(sys.modules) if name.startswith("carried")]
        )
        self.square = gaussian(LARGE).random_element() ** 2
        self.root = tools.sqrt_Fp2(self.square)

    def imported(self, name, text):
        (self.folder / "carried" / f"{name}.py").write_text(text)
        importlib.invalidate_caches()
        return importlib.import_module(f"carried.{name}")

    def test_a_known_copy_is_found_under_any_name_before_or_after(self):
        early = self.imported("early", TOOLS).sqrt_Fp2
        with accelerate() as acceleration:
            late = self.imported("late", TOOLS.replace("    return", '    """A remark."""\n\n    return'))
            self.assertEqual([early(self.square), late.sqrt_Fp2(x=self.square)], [self.root] * 2)
            self.assertIs(type(late.__loader__), SourceFileLoader)
            self.assertEqual(inspect.signature(early), inspect.signature(tools.sqrt_Fp2))
            importlib.reload(late).sqrt_Fp2(self.square)
        self.assertEqual(late.sqrt_Fp2(self.square), self.root)
        self.assertEqual(
            [acceleration.replaced[f"carried.{each}.sqrt_Fp2"].ours for each in ("early", "late")], [1, 2]
        )
        self.assertRegex(str(acceleration), r"\n +2 +0  carried.late.sqrt_Fp2\n")

    def test_a_copy_is_left_alone_if_anything_that_it_reaches_differs(self):
        with accelerate() as acceleration:
            odd = self.imported("odd", TOOLS.replace("% 2 == 0", "% 2 == 1"))
            self.assertEqual(odd.sqrt_Fp2(self.square), -self.root)
            self.imported("scaled", LINES.replace("3 * point[0]", "4 * point[0]"))
            self.imported("longer", LINES + "\n    def unused(self):\n        pass\n")
        self.assertIn("is_even in carried.odd differs", acceleration.left_alone["carried.odd.sqrt_Fp2"])
        self.assertIn("Left alone: carried.odd.sqrt_Fp2", str(acceleration))
        self.assertIn("carried.odd.discrete_log_pari", acceleration.replaced)
        self.assertIn("below", acceleration.left_alone["carried.scaled.KummerLineIsogeny.__init__"])
        self.assertIn("carried.longer.KummerLineIsogeny.__init__", acceleration.replaced)

    def test_a_wrapper_is_not_taken_for_what_it_wraps(self):
        with accelerate() as acceleration:
            inner = self.imported("inner", TOOLS).pohlig_hellman_base
            wrapper = (
                "import functools, carried.inner as inner\n@functools.wraps(inner.pohlig_hellman_base)\n"
            )
            wrapper += "def pohlig_hellman_base(a, base, e):\n    return 0\n"
            outer = self.imported("outer", f"{TOOLS}\n{wrapper}")
            self.assertIs(outer.pohlig_hellman_base.__wrapped__, inner)
        self.assertIn("carried.outer.windowed_pohlig_hellman", acceleration.left_alone)

    def test_the_code_that_was_loaded_counts_and_not_the_file(self):
        stale = self.imported("stale", TOOLS.replace("% 2 == 0", "% 2 != 0"))
        Path(stale.__file__).write_text(TOOLS)
        with accelerate() as acceleration:
            self.assertEqual(stale.sqrt_Fp2(self.square), -self.root)
        self.assertIn("changed since", acceleration.left_alone["carried.stale.sqrt_Fp2"])

    def test_trust_lasts_as_long_as_its_acceleration(self):
        self.imported("edited", TOOLS.replace("% 2 == 0", "% 2 != 1"))
        with accelerate(trust=["carried.edit"]) as outer:
            with accelerate(trust=["carried.edited"]):
                self.assertIn("carried.edited.sqrt_Fp2", outer.replaced)
            self.assertIn("carried.edited.sqrt_Fp2", outer.left_alone)
        self.refuses("trusted names", accelerate, trust="carried")
        self.refuses("trusted names", accelerate, trust=[tools])

    def test_the_spelling_that_the_stored_digests_rest_on(self):
        module = self.imported("small", "def f(a):\n    assert a, 'why'\n    return a + 0\n")
        text = (
            "FunctionDef(name='f',args=arguments(args=[arg(arg='a')]),"
            "body=[Assert(a),Return(value=BinOp(left=a,op=Add(),right=0))])"
        )
        self.assertEqual(
            recognition.digest(module.f.__code__), hashlib.sha256(text.encode()).hexdigest()[:12]
        )


class Undoing(SageTest):
    def setUp(self):
        super().setUp()
        self.point = supersingular(gaussian(LARGE)).random_point()

    def state(self):
        classes = [type(self.point), type(self.point[0]), lines.KummerPoint, lines.KummerLineIsogeny]
        functions = [discrete_log, tools.sqrt_Fp2]
        return (
            [dict(vars(each)) for each in classes],
            [(each.__code__, each.__kwdefaults__, dict(vars(each))) for each in functions],
            type(self.point[0]).sqrt,
            list(sys.meta_path),
        )

    def test_in_any_order(self):
        before = self.state()
        for order in itertools.permutations(range(3)):
            accelerations = [accelerate(trust=["standins"][:index]) for index in range(3)]
            for index in order:
                self.assertNotEqual(self.state(), before)
                99 * self.point
                accelerations[index].undo()
                accelerations[index].undo()
            self.assertEqual(self.state(), before)
            counts = [
                accelerations[i].replaced["EllipticCurvePoint_finite_field._acted_upon_"].ours for i in order
            ]
            self.assertEqual([count - counts[0] for count in counts], [0, 1, 2])

    def test_after_an_exception(self):
        before = self.state()
        with self.assertRaises(KeyError), accelerate():
            raise KeyError
        self.assertEqual(self.state(), before)

    def test_a_method_that_the_script_has_replaced_since_stays(self):
        with mock.patch.object(lines.KummerPoint, "double_iter", lines.KummerPoint.double_iter):
            with accelerate(trust=["standins"]):
                lines.KummerPoint.double_iter = len
            self.assertIs(lines.KummerPoint.double_iter, len)


class Memory(SageTest):
    def test_it_stays_flat(self):
        curve = supersingular(field := gaussian(LARGE))
        P, Q = torsion_basis(curve, ORDER)
        line = lines.KummerLine(field, [curve.a2(), field.one()])

        def resident_after(rounds):
            for _ in range(rounds):
                k = ZZ.random_element(ORDER)
                w = tools.weil_pairing_pari(k * P, Q, ORDER)
                tools.discrete_log_pari(w**k, w, ORDER)
                tools.sqrt_Fp2(field(w) ** 2).sqrt(all=True)
                lines.KummerLineIsogeny(line, line.below(P), ORDER)(line.below(Q) * k)
            gc.collect()
            return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

        with accelerate(trust=["standins"]):
            start = resident_after(1000)
            # This is a leak of 50 bytes a round.
            self.assertLess(resident_after(20000) - start, 10**6)
