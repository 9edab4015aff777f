# shellcheck shell=bash
# The notebook runs in Jupyter on the wheel and its extra, and each of the four jobs draws a plot. The notebook with its
# outputs stays in the check's folder.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

build_wheel
export PATH=$work/venv/bin:$PATH
pip install --quiet "${wheel}[notebook]"
cp "$root/examples/jobs.ipynb" "$work"
cd "$work"
jupyter nbconvert --execute --inplace jobs.ipynb
plots=$(grep -c '"image/png"' jobs.ipynb)
((plots >= 4)) || die "the notebook drew $plots plots"
