import json
from dataclasses import replace
from pathlib import Path

import onnx
import pytest
import torch
from test_model import CPU, step

from training import export
from training.carry import carry
from training.data import collate
from training.inputs import COLUMNS, SCHEMA
from training.model import Critic
from training.weights import load_weights, read_weights, save_weights

RELEASED = Path("tests/release/formats/1/shipped")
SHIPPED = Path("public/models")


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())


def test_carried_weights_answer_alike_whatever_the_new_columns_hold():
    architecture, state = read_weights(SHIPPED)
    earlier = {**COLUMNS, "view": ["gone", *COLUMNS["view"][1:]]}
    first = step(3, 2)
    carried = carry(architecture, state, earlier, [first, step(3, 2)])
    shipped = load_weights(SHIPPED)
    first.tensors["view_numbers"][:, 0] = shipped.standardise["view"].mean[0]
    expected = shipped(collate([first], CPU).inputs).outcome_logits
    first.tensors["view_numbers"][:, 0] = 9
    torch.testing.assert_close(carried(collate([first], CPU).inputs).outcome_logits, expected, atol=1e-3, rtol=1e-4)


def test_a_new_pixels_graph_gets_the_other_parts_of_its_model_and_no_calibration(tmp_path):
    save_weights(load_weights(SHIPPED), tmp_path / "run")
    export.main([str(tmp_path / "run"), "--out", str(tmp_path / "out")])
    made, shipped = manifest_of(tmp_path / "out"), manifest_of(SHIPPED)
    assert (made["schema"], made["calibration"]["scale"]) == (SCHEMA["hash"], 1)
    assert made["liveCalibration"] == shipped["liveCalibration"]
    assert all(made["files"][name] == shipped["files"][name] for name in ("tokens.bin", "text.onnx", "judge.onnx"))


@pytest.mark.parametrize(("changes", "is_fused"), [({}, True), ({"heads": 2}, False)])
def test_only_the_shape_that_the_kernels_know_is_fused(tmp_path, changes, is_fused):
    save_weights(Critic(replace(read_weights(SHIPPED)[0], layers=1, **changes)), tmp_path / "run")
    export.main([str(tmp_path / "run"), "--out", str(tmp_path / "out")])
    assert (onnx.load(tmp_path / "out/critic.onnx").graph.name == "pixels") == is_fused


def test_weights_of_input_1_keep_their_format(tmp_path):
    export.main([str(RELEASED), "--out", str(tmp_path)])
    assert manifest_of(tmp_path) == manifest_of(RELEASED)


def test_a_run_of_input_1_is_refused_beside_a_later_reader(tmp_path):
    save_weights(load_weights(RELEASED), tmp_path / "run")
    with pytest.raises(SystemExit, match="need the reader"):
        export.main([str(tmp_path / "run"), "--out", str(tmp_path / "out")])


def test_weights_of_input_2_are_refused_without_a_text_encoder(tmp_path):
    with pytest.raises(SystemExit, match="need the text encoder"):
        export.main([str(SHIPPED), "--model", str(RELEASED), "--out", str(tmp_path)])
