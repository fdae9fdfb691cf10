#!/usr/bin/env bash
# Trains the SigLIP model's head from the shipped small critic, calibrates it, and only then replaces the shipped head.
# The variables say how many steps of each kind are used. Arguments go to training/siglip/train.py.
set -euo pipefail
node scripts/set-up.mjs
work=.cache/siglip/steps
train=() validation=() held_out=()

use() { # list, name, step file, count
  [[ -s $3 && $4 -gt 0 ]] || return 0
  npx tsx lab/siglip/choose.ts "$3" --count "$4" --out "$work/$2.jsonl"
  npx tsx lab/prepare/main.ts "$work/$2.jsonl" --out "$work/$2.json"
  npx tsx lab/siglip/features.ts "$work/$2.jsonl" --beside "$work/$2.json"
  if [[ $1 == train ]]; then train+=("$work/$2.json"); else validation+=("$work/$2.json") held_out+=("$work/$2.jsonl"); fi
}
use train train .cache/recordings/train.jsonl "${TRAIN:-1200}"
use train real-train .cache/real/train.jsonl "${REAL_TRAIN:-400}"
use validation validation .cache/recordings/validation.jsonl "${VALIDATION:-300}"
use validation real-validation .cache/real/validation.jsonl "${REAL_VALIDATION:-400}"

training/python -m training.siglip.train "${train[@]}" --validation "${validation[@]}" --out .cache/siglip/run "$@"
training/python -m training.siglip.export .cache/siglip/run --out .cache/siglip/exported
npx tsx lab/siglip/calibrate.ts "${held_out[@]}" --failure-rate 0.167 --model .cache/siglip/exported
mkdir -p public/models/siglip
cp .cache/siglip/exported/* public/models/siglip/
