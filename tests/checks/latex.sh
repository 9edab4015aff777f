# shellcheck shell=bash
# Every kind of LaTeX table fits the page of LNCS, and one of two columns.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

install_packages latex
rm -f "${work:?}"/*
cd "$work" || exit
"$build/bin/esidh" bench --cores 1..4,8,16 --rounds 5 --out run.json >/dev/null
"$build/bin/esidh" plan --params p751,p765 --variant sidh,crt --cores 1..8 --out plan.json >/dev/null
"$build/bin/esidh" report run.json plan.json "$root"/results/{papers/raw,peers}/*.json --out . >/dev/null
tables=(*.tex)

for class in '{llncs}' '[conference]{IEEEtran}' '[twocolumn]{article}'; do
  name=in-${class//[^a-zA-Z]/}
  {
    printf '\\documentclass%s\n\\usepackage{booktabs}\n\\begin{document}\n' "$class"
    printf '\\input{%s}\\clearpage\n' "${tables[@]}"
    printf '\\end{document}\n'
  } >"$name.tex"
  pdflatex -halt-on-error -interaction=batchmode "$name.tex" || die "see $work/$name.log"
  if grep -E '^Overfull|Float too large' "$name.log"; then die "a table does not fit; see $work/$name.pdf"; fi
done
