import sys

import pytest
import torch
from shards import write_prepared
from test_model import step

from training import train


@pytest.fixture
def run(monkeypatch, capsys):
    def run(program, *arguments):
        monkeypatch.setattr(sys, "argv", ["program", *map(str, arguments)])
        program.main()
        return capsys.readouterr().out

    return run


@pytest.fixture
def finished(run, tmp_path):
    """The arguments of a run of the critic's training that has ended."""
    torch.manual_seed(0)
    steps = [step(3, 2, outcome).tensors for outcome in (0, 0, 1, 2)]
    write_prepared(steps, tmp_path / "steps.json", list("abcd"))
    arguments = [tmp_path / "steps.json", "--out", tmp_path / "run", "--epochs", 1]
    assert "phase 2, epoch 1" in run(train, *arguments)
    return arguments


def test_options_that_do_not_shape_the_run_may_change(run, finished):
    assert run(train, *finished, "--threads", 2, "--bfloat16", "--validation", finished[0]) == ""


@pytest.mark.parametrize("option", ["--seed", "--noise", "--batch", "--rate", "--epochs", "--pretrain-epochs"])
def test_another_setting_is_named_and_the_checkpoint_kept(run, finished, tmp_path, option):
    checkpoint = (tmp_path / "run/checkpoint.pt").read_bytes()
    with pytest.raises(SystemExit, match=f"differs in {option[2:]}\\."):
        run(train, *finished, option, 3)
    assert (tmp_path / "run/checkpoint.pt").read_bytes() == checkpoint


def test_other_steps_in_the_same_file_are_noticed(run, finished):
    finished[0].write_text(finished[0].read_text().replace('"d"', '"e"'))
    with pytest.raises(SystemExit, match="differs in steps"):
        run(train, *finished)
