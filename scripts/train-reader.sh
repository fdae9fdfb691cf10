#!/usr/bin/env bash
# Trains a new line reader into .cache/reader. Assemble a folder with it, and train again with MODEL set to that.
set -euo pipefail
node scripts/set-up.mjs
scripts/lab-packages.sh
[[ -f .cache/reader/lines.json ]] || npx tsx lab/reader/render.ts
training/python -m training.train_reader "$@"
