#!/usr/bin/env bash
# Records live steps and trains the judge into .cache/judge/export. Arguments go to training/judge/train.py.
set -euo pipefail
node scripts/set-up.mjs
scripts/lab-packages.sh
npx tsx lab/live/record.ts --pages 1670 --lists 450 --written --steps 56 \
  --apps trac ihatemoney oscar django-admin mailpit tabler admin-lte mediawiki storefront jquery-ui uikit surveyjs
# The situations that are rarest among those.
npx tsx lab/live/record.ts --seed b --pages 1000 --only 'scroll|upload|drag|counter|exception|destination'
npx tsx lab/live/prepare.ts --text "${MODEL:-public/models}"
training/python -m training.judge.train "$@"
