"""What only input 1 needs: the weights of version 0.1, which read trigrams."""

import torch
from torch import Tensor, nn

from training.layers import TEXT_DROPOUT

TRIGRAM_BUCKETS = 4096
TRIGRAMS_PER_TEXT = 40


class TrigramEncoder(nn.Module):
    def __init__(self, width: int, size: int = 24) -> None:
        super().__init__()
        self.table = nn.Embedding(TRIGRAM_BUCKETS, size, padding_idx=0)
        self.project = nn.Linear(size, width)

    def forward(self, trigrams: Tensor) -> Tensor:
        summed = torch.tanh(self.table(trigrams).sum(-2))
        encoded: Tensor = self.project(nn.functional.dropout1d(summed, TEXT_DROPOUT) if self.training else summed)
        return encoded
