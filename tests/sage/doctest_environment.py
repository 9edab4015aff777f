"""The names that Sage's doctests start with. The acceleration is on, and takes their small inputs too."""

from sage.repl.ipython_kernel.all_jupyter import *  # noqa: F403

import esidh.sage as _ours
from esidh.sage.acceleration import scope as _scope

_scope.MIN_PRIME, _scope.MIN_ORDER, _scope.MIN_SCALAR = 0, 2, 0
_ours.accelerate()
