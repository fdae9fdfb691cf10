#!/usr/bin/env bash
# Distils the text encoder into .cache/text/export. Needs Debian's apt-get.
set -euo pipefail
training/python -m pip install --quiet --root-user-action=ignore -r training/text/requirements.txt

sources=.cache/text/sources
if [[ ! -d $sources/cldr/package ]]; then
  mkdir -p "$sources/cldr"
  training/python -m pip download --quiet --no-deps --dest "$sources" \
    Django django-allauth django-oscar djangorestframework
  for wheel in "$sources"/*.whl; do training/python -m zipfile --extract "$wheel" "$sources/wheels"; done
  (
    cd "$sources"
    apt-get download chromium-l10n mediawiki
    for package in *.deb; do dpkg-deb --extract "$package" "${package%%_*}"; done
    tar -xzf "$(npm pack --silent cldr-annotations-full)" -C cldr
  )
fi

training/python -m training.text.prepare
training/python -m training.text.train distil --steps 5400
training/python -m training.text.train tones --steps 2600
training/python -m training.text.export
training/python -m training.text.evaluate
