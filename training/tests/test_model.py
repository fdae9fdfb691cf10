import math

import pytest
import torch

from training.average import average
from training.data import Step, collate
from training.inputs import COLUMNS, MEANING_WIDTH, WIDTHS
from training.losses import contrastive_loss, localisation_loss, phase_one_loss, phase_two_loss
from training.model import Architecture, Critic
from training.muon import orthogonalise
from training.optimizers import optimizers_for

CPU = torch.device("cpu")


def step(views, lines, outcome=0):
    before = torch.randint(0, 256, (views, 3, 32, 32), dtype=torch.uint8)
    after = before.clone()
    after[0] = 255 - after[0]
    tensors = {
        "before": before,
        "after": after,
        "view_numbers": torch.rand(views, WIDTHS.view),
        "on_effect": torch.eye(views)[0],
        "view_signs": torch.zeros(views, 3),
        "line_signs": torch.full((lines, 3), math.nan),
        "line_numbers": torch.rand(lines, WIDTHS.line),
        "line_texts": torch.randn(lines, MEANING_WIDTH) / 11,
        "action_numbers": torch.rand(1, WIDTHS.action),
        "summary_numbers": torch.rand(1, WIDTHS.summary),
        "intent_texts": torch.randn(3, MEANING_WIDTH) / 11,
        "outcome": torch.tensor(outcome),
        "progress": torch.tensor(math.nan if outcome else 0.5),
    }
    return Step("step", tensors)


@pytest.fixture
def critic():
    torch.manual_seed(0)
    return Critic(Architecture(WIDTHS)).eval()


def test_unchanged_views_have_no_difference_and_the_least_attention(critic):
    batch = collate([step(4, 2)], CPU)
    difference, _, _ = critic.encode(batch.inputs, batch.present)
    assert difference.delta[0, 1:].abs().max() < 1e-6
    assert difference.alpha[0].argmax() == 0
    assert difference.alpha.sum().item() == pytest.approx(1)


def test_padding_changes_no_answer(critic):
    small = step(3, 1)
    batch = collate([small, step(9, 6)], CPU)
    padded = critic(batch.inputs, batch.present)
    alone = critic(collate([small], CPU).inputs)
    torch.testing.assert_close(padded.outcome_logits[:1], alone.outcome_logits, atol=1e-5, rtol=0)
    assert padded.alpha[0, 3:].sum() == 0


def test_losses_have_the_papers_values():
    assert contrastive_loss(torch.ones(4, 8), torch.ones(4, 8)).item() == pytest.approx(math.log(4))
    alpha = torch.full((2, 4), 0.25)
    masks = torch.tensor([[1.0, 1, 0, 0], [0, 0, 0, 0]])
    assert localisation_loss(alpha, masks).item() == pytest.approx(math.log(2) / 2)


@pytest.mark.parametrize("muon", [False, True])
@pytest.mark.parametrize("loss_of", [phase_one_loss, phase_two_loss])
def test_each_phase_learns_and_moves_beta(critic, loss_of, muon):
    batch = collate([step(3, 2, outcome) for outcome in range(5)], CPU)
    optimizers = optimizers_for(critic, muon)
    first = loss_of(critic, batch).item()
    for _ in range(25):
        critic.zero_grad()
        loss_of(critic, batch).backward()
        for optimizer in optimizers:
            optimizer.step()
    assert loss_of(critic, batch).item() < first / 2
    assert critic.encoder.log_beta.item() != 0


def test_muon_evens_out_singular_values():
    torch.manual_seed(0)
    uneven = torch.randn(3, 24, 48) * torch.logspace(0, -1, 24)[:, None]
    values = torch.linalg.svdvals(orthogonalise(uneven))
    assert values.min() > 0.6 and values.max() < 1.3


def test_averaging_gives_each_weight_its_mean(critic):
    other = Critic(Architecture(WIDTHS))
    mean = average([critic, other])
    assert torch.allclose(mean.project.weight, (critic.project.weight + other.project.weight) / 2)


@pytest.mark.parametrize("has_target", [0.0, 1.0])
def test_the_task_moves_the_verdict_only_where_the_action_has_no_words(critic, has_target):
    torch.nn.init.normal_(critic.words.advance[2].weight)
    first = step(3, 2)
    first.tensors["action_numbers"][0, COLUMNS["action"].index("hasTarget")] = has_target
    second = Step("other task", {name: tensor.clone() for name, tensor in first.tensors.items()})
    second.tensors["intent_texts"][2] *= -1
    for table in ("action", "line"):
        second.tensors[f"{table}_numbers"][:, COLUMNS[table].index("inTask.share")] += 1
    one, other = (critic(collate([each], CPU).inputs) for each in (first, second))
    assert torch.equal(one.success_logit, other.success_logit) == bool(has_target)
    assert not torch.equal(one.progress, other.progress)
