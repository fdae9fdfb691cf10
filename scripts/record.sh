#!/usr/bin/env bash
# Records the apps and words the recordings as step files. Debian, as root: some apps are Debian packages.
set -euo pipefail
node scripts/set-up.mjs
scripts/lab-packages.sh
npx tsx lab/record/main.ts "$@"
npx tsx lab/samples/main.ts
