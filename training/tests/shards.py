"""Writes steps' tensors as `lab/prepare` does."""

import json

import torch
from safetensors.torch import save_file

from training.data import PER_LINE, PER_STEP, PER_VIEW


def save_tensors(steps, path, joined, stacked, counts, metadata=None):
    tensors = {name: torch.cat([each[name] for each in steps]) for name in joined}
    tensors |= {name: torch.stack([each[name] for each in steps]) for name in stacked}
    save_file(tensors | {name: torch.full((len(steps),), size) for name, size in counts.items()}, path, metadata)


def write_prepared(steps, index, ids):
    """Each step has three views and two lines."""
    save_tensors(steps, index.with_suffix(".shard"), PER_VIEW + PER_LINE, PER_STEP, {"views": 3, "lines": 2})
    index.write_text(json.dumps({"shards": [{"file": f"{index.stem}.shard", "ids": ids}]}))
