"""The parts of the critic that treat some named columns apart from the rest."""

import torch
from torch import Tensor, nn

from training.inputs import COLUMNS, MEANING_WIDTH, WIDTHS, Inputs
from training.layers import mlp


def span_of(table: str, prefix: str) -> slice:
    """The columns of one group follow one another."""
    found = [i for i, name in enumerate(COLUMNS[table]) if name.startswith(prefix)]
    return slice(found[0], found[-1] + 1)


def mask_of(table: str, *prefixes: str) -> Tensor:
    return torch.tensor([float(name.startswith(prefixes)) for name in COLUMNS[table]])


def blanked(numbers: Tensor, table: str, prefix: str) -> Tensor:
    return numbers * (1 - mask_of(table, prefix).to(numbers.device))


AIM = span_of("summary", "aim.")
HAS_TARGET = span_of("action", "hasTarget")


def silent(inputs: int, hidden: int, outputs: int) -> nn.Module:
    """Adds nothing until it is trained."""
    network = mlp(inputs, hidden, outputs)
    for name in ("2.weight", "2.bias"):
        nn.init.zeros_(network.get_parameter(name))
    return network


class WordParts(nn.Module):
    task_in_action: Tensor
    task_in_line: Tensor
    task_in_intent: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("task_in_action", mask_of("action", "inTask.", "hasTask"), persistent=False)
        self.register_buffer("task_in_line", mask_of("line", "inTask."), persistent=False)
        self.register_buffer("task_in_intent", torch.tensor([[0.0], [0.0], [1.0]]), persistent=False)
        self.aim = silent(AIM.stop - AIM.start + WIDTHS.action, 96, width)
        self.advance = silent(width + WIDTHS.action + 2 * MEANING_WIDTH, 48, 1)

    def for_verdict(self, inputs: Inputs) -> Inputs:
        """Words for the target say what was meant, and then the task must not talk the verdict round."""
        named = inputs.action_numbers[:, :, HAS_TARGET]
        return inputs._replace(
            action_numbers=inputs.action_numbers * (1 - named * self.task_in_action),
            line_numbers=inputs.line_numbers * (1 - named * self.task_in_line),
            intent_texts=inputs.intent_texts * (1 - named * self.task_in_intent),
        )

    def aim_of(self, inputs: Inputs) -> Tensor:
        """These comparisons tell nothing of the app, so they bypass the noise that training puts on other numbers."""
        action = inputs.action_numbers[:, 0] * (1 - self.task_in_action)
        aimed: Tensor = self.aim(3 * torch.cat([inputs.summary_numbers[:, 0, AIM], action], 1))
        return aimed

    def advance_of(self, inputs: Inputs, z: Tensor) -> Tensor:
        """How far along the task the action lies, from the task's encoding beside the target's."""
        target, task = inputs.intent_texts[:, 0], inputs.intent_texts[:, 2]
        advance: Tensor = self.advance(torch.cat([z, 3 * inputs.action_numbers[:, 0], task, 16 * task * target], 1))
        return advance
