# shellcheck shell=bash
# Every kind of LaTeX table compiles alone, fits the page of LNCS and of two classes with two columns, and
# loses no figure on the way. The example paper fills two pages.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

install_packages latex
rm -rf "${work:?}"/*
cd "$work" || exit
esidh=$build/bin/esidh
"$esidh" bench --cores 1..4,8,16 --rounds 5 --out run.json >/dev/null
"$esidh" bench --prime '5*2^248-1' --degree '2^248' --cores 1,2 --rounds 5 --out chain.json >/dev/null
"$esidh" plan --params p751,p765 --variant sidh,crt --cores 1..24 --out plan.json >/dev/null
"$esidh" primes search --ells 3,5 --bits 440..446 --cores 2 --top 5 --out search.json >/dev/null
figures=$(python3 "$root/tests/checks/awkward_tables.py")
export ESIDH_PYTHON=true # It draws nothing, and says that it has.
"$esidh" report ./*.json "$root"/results/{papers/raw,peers}/*.json --out fitted >/dev/null
"$esidh" report ./*.json "$root"/results/papers/raw/esidh-*.json --width column --out column >/dev/null
"$esidh" report ./*.json --wide --out wide >/dev/null

compile_tex() {
  pdflatex -halt-on-error -interaction=batchmode -jobname "$1" "$2" >/dev/null || die "see $work/$1.log"
  if grep -aE '^Overfull|Float too large' "$1.log"; then die "a table does not fit; see $work/$1.pdf"; fi
}

mkdir paper
(cd paper && unset ESIDH_PYTHON && PATH=$build/bin:$PATH SECONDS_EACH=2 "$root/examples/paper/make.sh" --time-scale 0.05 >/dev/null)
if grep -aE '^Overfull|LaTeX Warning' paper/paper.log; then die "the example has faults; see $work/paper/paper.pdf"; fi
pdfinfo paper/paper.pdf | grep -q '^Pages: *2$' || die "$work/paper/paper.pdf does not have two pages"

compile_tex alone fitted/summary.tex
for class in '{llncs}' '[conference]{IEEEtran}' '[twocolumn]{article}'; do
  for folder in fitted column wide; do
    name=$folder-in-${class//[^a-zA-Z]/}
    {
      printf '\\documentclass%s\n\\usepackage{booktabs}\n\\begin{document}\n' "$class"
      printf '\\input{%s}\\clearpage\n' "$folder"/*.tex
      printf '\\end{document}\n'
    } >"$name.tex"
    compile_tex "$name" "$name.tex"
    found=$(pdftotext "$name.pdf" - | grep -oE '\b70[0-9]{4}\b' | sort -u | wc -l)
    ((found == figures)) || die "$work/$name.pdf has $found of the awkward tables' $figures figures"
  done
done
