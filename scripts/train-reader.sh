#!/usr/bin/env bash
# Trains a new line reader into .cache/reader. The critic must then be trained again, with READER set to it.
set -euo pipefail
node scripts/set-up.mjs
scripts/lab-packages.sh
[[ -f .cache/reader/lines.json ]] || npx tsx lab/reader/render.ts
training/python -m training.train_reader "$@"
