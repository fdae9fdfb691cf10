#!/usr/bin/env bash
# Quantizes the trained critic, calibrates it on the validation steps, and only then replaces the shipped model.
set -euo pipefail
node scripts/set-up.mjs
validation=(.cache/recordings/validation.jsonl)
[[ ! -f .cache/real/validation.jsonl ]] || validation+=(.cache/real/validation.jsonl)
training/python -m training.export "${1:-.cache/runs/critic}" --model "${MODEL:-public/models}" --out .cache/exported
npx tsx src/cli/main.ts calibrate "${validation[@]}" --failure-rate 0.167 --model .cache/exported --out public/models
