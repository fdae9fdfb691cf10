#!/usr/bin/env bash
# Installs python/ in an environment under .cache, and checks it there. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../python"
export FONTCONFIG_FILE="$PWD/../tests/support/fonts.conf"
env=../.cache/python-client
install=("$env/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile)
if ! cmp -s tests/requirements.txt "$env/requirements.txt"; then
  python3 -m venv "$env"
  "${install[@]}" -r tests/requirements.txt
  cp tests/requirements.txt "$env/"
fi
"$env/bin/ruff" check . ../examples
"$env/bin/ruff" format --check . ../examples
"$env/bin/mypy" &
types=$!
"${install[@]}" --no-build-isolation --no-deps --force-reinstall .
wait $types
"$env/bin/pytest" -q tests "$@"
