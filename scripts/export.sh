#!/usr/bin/env bash
# Quantizes the trained critic, calibrates it on the validation steps, and only then replaces the shipped model.
set -euo pipefail
node scripts/set-up.mjs
shopt -s nullglob
training/python -m training.export "${1:-.cache/runs/critic}" --reader "${READER:-public/models/reader.onnx}" --out .cache/exported
npx tsx src/cli/main.ts calibrate .cache/*/validation.jsonl --failure-rate 0.167 --model .cache/exported --out public/models
