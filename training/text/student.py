"""The shipped encoder: the teacher's first layers, thinned, under heads for meaning, tone, place and language."""

from typing import TYPE_CHECKING, NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, normalize

from training.text.corpus import MEANING_WIDTH, PLACES, TONES
from training.text.encoder import WIDTH, Encoder, Layer, Packed

if TYPE_CHECKING:
    from training.text.teacher import Teacher

LAYERS = 4
INNER = 768


class Answers(NamedTuple):
    meaning: Tensor
    tone_logits: Tensor
    place_logits: Tensor
    foreign_logit: Tensor


class Student(nn.Module):
    def __init__(self, pieces: int) -> None:
        super().__init__()
        self.table = nn.Embedding(pieces, WIDTH, sparse=True)
        self.encoder = Encoder(LAYERS, INNER)
        self.meaning = nn.Linear(WIDTH, MEANING_WIDTH)
        self.hidden = nn.Linear(WIDTH, 256)
        self.tone, self.place, self.foreign = (nn.Linear(256, size) for size in (len(TONES), len(PLACES), 1))

    def forward(self, packed: Packed) -> Answers:
        return self.answer(self.table(packed.ids), packed.positions, packed.mask, packed.pooling)

    def answer(self, vectors: Tensor, positions: Tensor, mask: Tensor, pooling: Tensor) -> Answers:
        pooled = pooling @ self.encoder(vectors, positions, mask)
        hidden = gelu(self.hidden(pooled))
        meaning = self.meaning(pooled)
        length = (meaning * meaning).sum(1, keepdim=True).sqrt()
        return Answers(meaning / length, self.tone(hidden), self.place(hidden), self.foreign(hidden))


@torch.no_grad()
def cut_from(teacher: "Teacher", teacher_ids: list[int], sample: Packed, meanings: Tensor) -> Student:
    """Keeps the feed-forward units that matter most on `sample`, and refits what follows them by least squares."""
    student = Student(len(teacher_ids))
    student.table.weight.copy_(teacher.table[teacher_ids])
    student.encoder.positions.copy_(teacher.encoder.positions)
    student.encoder.norm = teacher.encoder.norm
    x = student.encoder.norm(student.table(sample.ids) + student.encoder.positions[sample.positions])
    for i in range(LAYERS):
        layer = cast(Layer, teacher.encoder.layers[i])
        x = layer.attend(x, sample.mask)
        units = gelu(layer.widen(x)).flatten(0, 1)
        kept = (units.std(0) * layer.narrow.weight.norm(dim=0)).topk(INNER).indices
        layer.widen = _linear(layer.widen.weight[kept], layer.widen.bias[kept])
        layer.narrow = _fit(units[:, kept], layer.narrow(units))
        x = layer.feed_forward(x)
        student.encoder.layers[i] = layer
    student.meaning = _fit(sample.pooling @ x.flatten(0, 1), normalize(meanings), ridge=0.1)
    return student


def _fit(inputs: Tensor, targets: Tensor, ridge: float = 1e-3) -> nn.Linear:
    centred = inputs - inputs.mean(0)
    gram = centred.T @ centred
    weight = torch.linalg.solve(gram + ridge * gram.diag().mean() * torch.eye(len(gram)), centred.T @ targets).T
    return _linear(weight, targets.mean(0) - weight @ inputs.mean(0))


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    linear = nn.Linear(weight.shape[1], weight.shape[0])
    linear.load_state_dict({"weight": weight, "bias": bias})
    return linear
