#!/usr/bin/env bash
# Trains the critic on the recordings, and on the real steps if they are there. Arguments go to training/train.py.
set -euo pipefail
node scripts/set-up.mjs
prepare() { # Each core makes its share of the shards; the last call finds them all and writes the index.
  local command=(npx tsx lab/prepare/main.ts --model "${MODEL:-public/models}" "$@") cores
  cores=$(nproc)
  seq "$cores" | xargs -P "$cores" -I PART "${command[@]}" --part "PART/$cores"
  "${command[@]}"
}

steps=(.cache/prepared/train.json .cache/prepared/drills.json .cache/prepared/retold.json .cache/prepared/lists.json)
validation=(.cache/prepared/validation.json)
prepare .cache/recordings/train.jsonl --augment 1 --compose 1 --out "${steps[0]}"
npx tsx lab/prepare/drills.ts .cache/recordings/train.jsonl --count 1500 --model "${MODEL:-public/models}" --out "${steps[1]}"
npx tsx lab/prepare/drills.ts .cache/recordings/train.jsonl --lists --count 2000 --model "${MODEL:-public/models}" --out "${steps[3]}"
prepare .cache/recordings/retold.jsonl --augment 1 --compose 1.3 --out "${steps[2]}"
prepare .cache/recordings/validation.jsonl --out "${validation[0]}"
if [[ -f .cache/real/train.jsonl ]]; then
  steps+=(.cache/prepared/real-train.json)
  validation+=(.cache/prepared/real-validation.json)
  npx tsx lab/weak/main.ts .cache/real/train.jsonl --keep labelled words-mismatch --out .cache/real/mixed.jsonl
  prepare .cache/real/mixed.jsonl --augment 2 --compose 1.5 --out "${steps[4]}"
  prepare .cache/real/validation.jsonl --out "${validation[1]}"
fi
training/python -m training.train "${steps[@]}" --validation "${validation[@]}" --out .cache/runs/critic "$@"
