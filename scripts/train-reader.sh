#!/usr/bin/env bash
# Trains a new reader into .cache/reader/export. Run it again to resume. Arguments, such as --threads 2, go to training.
set -euo pipefail
node scripts/set-up.mjs
scripts/lab-packages.sh
if [[ ! -f .cache/reader/corpus.json ]]; then
  training/python -m pip install --quiet --root-user-action=ignore polib wordfreq
  npx tsx lab/reader/install-catalogues.ts
  training/python -m training.reader.corpus
fi
npx tsx lab/reader/render.ts lines 18
npx tsx lab/reader/render.ts glyphs 10

# Otherwise glibc hands each step's large tensors back to the system, and takes them again page by page.
export MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=1000000000
training/python -m training.reader.train lines --steps 15000 "$@"
training/python -m training.reader.train glyphs --steps 3500 "$@"
training/python -m training.reader.export
