"""The judge: equations 7 to 10 over the frames' verdict, the page's lines and the browser's signals."""

import torch
from torch import Tensor, nn

from training.inputs import OUTCOMES
from training.judge.data import Tables, columns_in

WIDTH = 64


class RowPool(nn.Module):
    """Reads each row in the light of the step. One refusal outweighs a page of content, so the maximum is kept."""

    def __init__(self, columns: int, context: Tensor) -> None:
        super().__init__()
        self.register_buffer("context", context)
        self.own = nn.Linear(1 + columns, WIDTH)
        self.from_step = nn.Linear(len(context), WIDTH, bias=False)
        self.mix = nn.Linear(WIDTH, WIDTH)

    def forward(self, rows: Tensor, step: Tensor) -> Tensor:
        hidden = torch.relu(self.own(rows) + self.from_step(step * self.get_buffer("context"))[:, None])
        return (torch.relu(self.mix(hidden)) * rows[..., :1]).amax(1)


class Member(nn.Module):
    def __init__(self, schema: dict[str, list[str]], dropout: float) -> None:
        super().__init__()
        step = schema["step"]
        self.step = nn.Sequential(nn.Linear(len(step), 2 * WIDTH), nn.ReLU())
        self.lines = RowPool(len(schema["line"]), columns_in(step, "lines.", "action.", "page.hasNewUrl", "page.asks"))
        self.controls = RowPool(len(schema["control"]), columns_in(step, "action."))
        self.head = nn.Sequential(
            nn.Dropout(dropout), nn.Linear(4 * WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, len(OUTCOMES))
        )

    def forward(self, tables: Tables) -> Tensor:
        """A logit for each outcome."""
        step = tables.step
        parts = [self.step(step), self.lines(tables.lines, step), self.controls(tables.controls, step)]
        logits: Tensor = self.head(torch.cat(parts, -1))
        return logits


class Judge(nn.Module):
    """The mean of a few networks. On a step unlike any in training they disagree, and the verdict is not sure."""

    def __init__(self, members: list[Member]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, step: Tensor, lines: Tensor, controls: Tensor) -> Tensor:
        """The logit of success, and then one for each failure."""
        tables = Tables(step, lines, controls)
        first, *others = (member(tables).softmax(-1) for member in self.members)
        shares = sum(others, first) + 1e-6
        failures = shares[:, 1:]
        return torch.cat([(shares[:, :1] / failures.sum(-1, keepdim=True)).log(), failures.log()], -1)
