"""Runs the same calls with and without the acceleration."""

from curves import SageTest
from sage.all import ZZ, parent, set_random_seed

from esidh.sage import accelerate

ORDER = ZZ(2**20 * 3**12 * 5**2)
# One prime is 7 mod 8 and the other 3 mod 8, which changes the signs of some roots.
LARGE, THREE_MOD_8 = (
    next(n * f - 1 for f in range(2**40 + 1, 2**41, 2) if (n * f - 1).is_prime())
    for n in (ORDER, ORDER >> 18)
)


def described(value):
    """All that a script can tell about a result."""
    if isinstance(value, list | tuple):
        return type(value), [described(each) for each in value]
    return type(value), parent(value), str(value), getattr(value, "_order", None)


def outcome(call):
    set_random_seed(2)
    try:
        result = described(call())
    except Exception as error:
        result = type(error), str(error), type(error.__context__)
    return result, ZZ.random_element(2**64)


class AcceleratedTest(SageTest):
    def assert_same(self, name, call, taken=True):
        """The outcome is the original's, and the function with this name took a call, or took none."""
        expected = outcome(call)
        with accelerate(trust=["standins"]) as acceleration:
            self.assertEqual(outcome(call), expected)
        [calls] = (each for path, each in acceleration.replaced.items() if path.endswith(name))
        if taken is not None:
            self.assertEqual(calls.ours > 0, taken, name)
