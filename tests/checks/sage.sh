# shellcheck shell=bash
# The same wheel in SageMath's own Python: the package's tests, those against Sage, the Sage examples,
# and Sage's own doctests under the acceleration.
# Sage is installed once, in the check's folder.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

from_conda_forge "$work/sage" sage=10.9 pip
build_wheel
export PATH=$work/sage/bin:$PATH
python -m pip install --no-index --force-reinstall "$wheel"

(cd "$root/tests/python" && python -B -E -m unittest test_exchange test_isogenies test_duals test_products test_openings test_processes)
(cd "$root/tests/sage" && python -B -E -m unittest)
python -B -E "$root/examples/against_sage.py" --rounds 1

curves=$(python -c 'import sage.schemes.elliptic_curves as curves; print(curves.__path__[0])')
(cd "$root/tests/sage" && DOT_SAGE=$work/dot-sage python -B -E -m sage.doctest --random-seed=1 --optional=sage \
  --environment=doctest_environment "$curves"/{ell_point,ell_curve_isogeny,hom,hom_composite,hom_velusqrt}.py)
