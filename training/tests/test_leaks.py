import torch
from test_model import step

from training.data import Step
from training.leaks import report_leaks


def test_a_task_that_gives_the_miss_away_is_found_and_a_clean_frame_is_not():
    torch.manual_seed(0)
    steps = [Step(f"app/{i}/0", step(2, 1, outcome=2 * (i % 2)).tensors) for i in range(600)]
    for each in steps[1::2]:
        each.tensors["intent_texts"][2, :16] += 0.3
    words, frame = (float(line.split("AUC ")[1][:4]) for line in report_leaks(steps)[2:])
    assert words > 0.9
    assert 0.35 < frame < 0.65
