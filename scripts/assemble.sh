#!/usr/bin/env bash
# Assembles a model folder under the present schema. Arguments go to training/export.py.
set -euo pipefail
node --import tsx lab/prepare/schema.ts
training/python -m training.export "$@"
