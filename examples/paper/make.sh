#!/usr/bin/env bash
# Runs the four jobs in the current folder, and sets their output as paper.pdf: make.sh [OPTION...]
# The options go to `esidh reproduce`, such as --authors 1=p751.so. SECONDS_EACH is the length of each other run.
set -euo pipefail

seconds=${SECONDS_EACH:-20}
print=(--width column --no-title)

# How does an exchange scale with the cores?
esidh bench --params p751,p765 --variant auto --cores 1,2,4,8,16 --seconds "$seconds" --out scaling.json
esidh report scaling.json --out scaling "${print[@]}" --label scaling --rename 'p751 sidh=SIDH' --rename 'p765 auto=eSIDH' \
  --columns 'ms,2 equal cores,4 cores,16 cores'

# Which prime of 570 bits is the best?
esidh primes search --level 570 --top 5 --measure 1 --seconds "$seconds" --out primes.json
esidh report primes.json --out primes "${print[@]}"

# Which variant is the fastest?
esidh bench --params p751,p765 --variant naive,parallel,crt --cores 1,2 --seconds "$seconds" --out variants.json
esidh report variants.json --out variants "${print[@]}" --label variants --columns 'ms,1 core,2 equal cores' --no-notes

# Do the published speed-ups hold?
esidh reproduce esidh-5,esidh-claims --out published --no-title --wide "$@"

source=$(dirname "$(readlink -f "$0")")/paper.tex
for _ in 1 2; do pdflatex -halt-on-error -interaction=batchmode "$source"; done
