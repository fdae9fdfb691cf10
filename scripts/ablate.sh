#!/usr/bin/env bash
# Short runs from scratch, each without one part of the model, for lab/figures/rivals.ts. Run `npm run train` first.
set -euo pipefail
npx tsx lab/fixed/unpack.ts
npx tsx lab/prepare/main.ts .cache/fixed/steps.jsonl --out .cache/prepared/test.json
ablate() { training/python -m training.train .cache/prepared/train.json --every 5 --epochs 2 --muon --noise 0.33 --out ".cache/ablations/$1" "${@:2}"; }
for variant in full uniform-attention no-difference no-statistics no-difference-or-statistics; do ablate "$variant" --variant "$variant"; done
ablate no-pretraining --pretrain-epochs 0
