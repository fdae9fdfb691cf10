#!/usr/bin/env bash
# Short runs from scratch, each without one part of the model, for lab/figures/rivals.ts. Run `npm run train` first.
set -euo pipefail
npx tsx lab/prepare/main.ts .cache/recordings/test.jsonl --out .cache/prepared/test.json
ablate() { training/python -m training.train .cache/prepared/train.json --every 6 --epochs 2 --out ".cache/ablations/$1" "${@:2}"; }
for variant in full uniform-attention success-only pixel-critic text-critic; do ablate "$variant" --variant "$variant"; done
ablate no-pretraining --pretrain-epochs 0
