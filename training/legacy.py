"""What only input 1 needs: the weights of version 0.1, which read trigrams and English cue words."""

import torch
from torch import Tensor, nn

from training.inputs import COLUMNS
from training.layers import TEXT_DROPOUT

TRIGRAM_BUCKETS = 4096
TRIGRAMS_PER_TEXT = 40
NEWER_TYPES = ("type.upload", "type.look")
# About how strongly a line of each tone held each kind of cue word.
CUES = {
    "error": {"refusal": 1.0, "missing": 1.0, "barrier": 0.5},
    "hedge": {"refusal": 0.5, "missing": 0.5, "barrier": 0.4, "caution": 0.5},
    "loading": {"wait": 1.0},
    "done": {"confirmation": 1.0},
}


class TrigramEncoder(nn.Module):
    def __init__(self, width: int, size: int = 24) -> None:
        super().__init__()
        self.table = nn.Embedding(TRIGRAM_BUCKETS, size, padding_idx=0)
        self.project = nn.Linear(size, width)

    def forward(self, trigrams: Tensor) -> Tensor:
        summed = torch.tanh(self.table(trigrams).sum(-2))
        encoded: Tensor = self.project(nn.functional.dropout1d(summed, TEXT_DROPOUT) if self.training else summed)
        return encoded


def first_columns(table: str) -> list[str]:
    """The cues stood where the tones now stand."""
    columns = []
    for name in COLUMNS[table]:
        if name == "tone.confirmation":
            columns += [f"tone.{cue}" for cue in CUES]
        elif name == "tone.confirmation.any":
            columns += [f"tone.{cue}.{lines}" for cue in CUES for lines in ("any", "red")]
        elif not name.startswith("tone.") and name not in NEWER_TYPES:
            columns.append(name)
    return columns


def stand_ins(column: str) -> dict[str, float]:
    """The old columns that a new one takes the place of, each with its share."""
    if column in NEWER_TYPES:
        return {"type.other": 1.0}
    if not column.startswith("tone."):
        return {column: 1.0}
    tone = column.split(".")[1]
    return {column.replace(tone, cue, 1): tones[tone] for cue, tones in CUES.items() if tone in tones}
