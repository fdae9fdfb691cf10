#!/usr/bin/env bash
# Trains the icon network and its head, and puts them into public/models. With `siglip`, trains SigLIP's head instead.
# Further arguments go to lab/appearance/prepare.ts.
set -euo pipefail
node scripts/set-up.mjs
work=.cache/icons
run=$work/run
mkdir -p $work/sets $run
cp lab/appearance/sets.json $work/sets/package.json
npm install --prefix $work/sets --ignore-scripts --no-audit --no-fund
for split in test heads; do [[ -s $work/$split/steps.jsonl ]] || npx tsx lab/appearance/steps.ts $split; done
steps=($work/heads/steps.jsonl)
ordinary=(.cache/real/{train,validation}.jsonl .cache/recordings/validation.jsonl)
# The towers are too slow for the training recordings.
[[ ${1:-} == siglip ]] || ordinary+=(.cache/recordings/train.jsonl)
for file in "${ordinary[@]}"; do [[ ! -s $file ]] || steps+=("$file"); done

if [[ ${1:-} == siglip ]]; then
  cp public/models/icons{,-head}.onnx $run
  npx tsx lab/appearance/prepare.ts "${steps[@]}" --run $run --siglip "${@:2}"
  training/python -m training.appearance.train_head $run/pictures --out $run/pictures-head.onnx --ablate
  training/python -m training.appearance.export $run --pictures "${OUT:-public/models/siglip}"
else
  npx tsx lab/appearance/drills.ts
  training/python -m training.appearance.train_icons $work/drills --out $run
  npx tsx lab/appearance/prepare.ts "${steps[@]}" --run $run
  training/python -m training.appearance.train_head $run/icons --out $run/icons-head.onnx
  training/python -m training.appearance.export $run --icons "${OUT:-public/models}"
fi
