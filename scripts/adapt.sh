#!/usr/bin/env bash
# Adapts the pixels graph of version 0.1 to the text encoder in MODEL, on the recordings and the real steps.
# Arguments go to training/adapt.py. Ship the result with: npm run export -- .cache/runs/adapted
set -euo pipefail
node scripts/set-up.mjs
released=tests/release/formats/1/shipped
work=.cache/prepared/adaptation
prepare() { # name, model, then the steps and their options
  npx tsx lab/prepare/main.ts --out "$work/$1.json" --model "${@:2}"
}
new=() old=() validation=()
use() { # name, folder of step files, drawn steps for each good one
  [[ -f $2/train.jsonl ]] || return 0
  prepare "$1" "${MODEL:-public/models}" "$2/train.jsonl" --augment 1 --compose "$3"
  prepare "$1-old" "$released" "$2/train.jsonl" --augment 1 --compose "$3"
  prepare "$1-validation" "${MODEL:-public/models}" "$2/validation.jsonl"
  new+=("$work/$1.json") old+=("$work/$1-old.json") validation+=("$work/$1-validation.json")
}
use recorded .cache/recordings 1.2
use real .cache/real 3
training/python -m training.adapt "$released" --steps "${new[@]}" --old-steps "${old[@]}" \
  --validation "${validation[@]}" --out .cache/runs/adapted "$@"
