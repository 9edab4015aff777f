# shellcheck shell=bash
# The tests against Sage, with the manual's examples. A long run takes the wheel, and adds the package's tests in Sage's
# Python, and Sage's own doctests under the acceleration.
# Sage is installed once, in the check's folder.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

if [[ -z $ESIDH_LONG && ! -e $work/sage/complete ]] && ! command -v micromamba >/dev/null; then
  echo "Debian's Sage is too old, and micromamba is not on the PATH to install a newer one"
  exit 77
fi
from_conda_forge "$work/sage" sage=10.9 pip
if [[ -z $ESIDH_LONG ]]; then
  cd "$root/tests/sage"
  PATH=$work/sage/bin:$PATH PYTHONPATH=$build/python exec python -B -m unittest
fi

build_wheel
export PATH=$work/sage/bin:$PATH
python -m pip install --no-index --force-reinstall "$wheel"

(cd "$root/tests/python" && python -B -E -m unittest test_exchange test_isogenies test_duals test_products test_openings test_processes)
(cd "$root/tests/sage" && python -B -E -m unittest)
python -B -E "$root/examples/against_sage.py" --rounds 1

curves=$(python -c 'import sage.schemes.elliptic_curves as curves; print(curves.__path__[0])')
(cd "$root/tests/sage" && DOT_SAGE=$work/dot-sage python -B -E -m sage.doctest --random-seed=1 --optional=sage \
  --environment=doctest_environment "$curves"/{ell_point,ell_generic,weierstrass_morphism,ell_curve_isogeny,hom,hom_composite,hom_velusqrt}.py)
