#!/usr/bin/env bash
# Every check of `npm test`. Those without deadlines run beside the tests, in the time that these spend waiting.
set -euo pipefail
cd "$(dirname "$0")/.."
logs=$(mktemp -d)
# Each stage is a process group, so that all of it ends with this script.
set -m
trap 'for job in $(jobs -rp); do kill -- "-$job"; done; rm -rf "$logs"' EXIT

failed=()
start() {
  local name=$1
  shift
  "$@" >"$logs/$name" 2>&1 </dev/null &
  echo $! >"$logs/$name.pid"
}
finish() {
  for name; do
    wait "$(<"$logs/$name.pid")" || failed+=("$name")
    printf '\n== %s, at %d s\n' "$name" $SECONDS
    cat "$logs/$name"
  done
}
stop_if_failed() {
  [[ ${#failed[@]} -eq 0 ]] && return
  echo "Failed: ${failed[*]}" >&2
  exit 1
}

# Several test files run Python at once, and each would install its packages over the others'.
start python-packages training/python -c ''
node scripts/set-up.mjs --chromium
start build npm run build
finish build python-packages
stop_if_failed

start lint nice -n 19 npm run lint
start types nice -n 19 npm run types
start training nice -n 19 npm run test:training
start python-client npm run test:python
npx vitest run </dev/null &
wait $! || failed+=(vitest)
finish lint types training python-client
stop_if_failed
