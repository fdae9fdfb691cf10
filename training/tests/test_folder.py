import json
from pathlib import Path

import pytest
import torch
from test_model import CPU

from training import export
from training.adapt import convert
from training.data import Step, collate
from training.inputs import COLUMNS, MEANING_WIDTH, SCHEMA
from training.legacy import first_columns, stand_ins
from training.weights import load_weights, save_weights

RELEASED = Path("tests/release/formats/1/shipped")
SHIPPED = Path("public/models")


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())


def answer(critic, numbers, text_width, text_type):
    pixels = torch.arange(2 * 3 * 32 * 32).reshape(2, 3, 32, 32) % 256
    tensors = {f"{table}_numbers": rows for table, rows in numbers.items()}
    tensors |= {"before": pixels, "after": 255 - pixels, "outcome": torch.tensor(0), "progress": torch.tensor(0.0)}
    tensors |= {"on_effect": torch.ones(2), "view_signs": torch.zeros(2, 3), "line_signs": torch.zeros(2, 3)}
    for name, count in (("line_texts", 2), ("intent_texts", 3)):
        tensors[name] = torch.zeros(count, text_width, dtype=text_type)
    return critic(collate([Step("step", tensors)], CPU).inputs).outcome_logits


def test_converted_weights_answer_as_the_released_ones_do_without_trigrams():
    torch.manual_seed(0)
    old = load_weights(RELEASED)
    new_numbers = {table: torch.rand(2 if table in ("view", "line") else 1, len(COLUMNS[table])) for table in COLUMNS}
    old_numbers = {
        table: rows
        @ torch.tensor([[stand_ins(new).get(name, 0.0) for name in first_columns(table)] for new in COLUMNS[table]])
        for table, rows in new_numbers.items()
    }
    expected = answer(old, old_numbers, 40, torch.int32)
    torch.testing.assert_close(
        answer(convert(old), new_numbers, MEANING_WIDTH, torch.float), expected, atol=1e-3, rtol=0
    )


def test_a_new_pixels_graph_gets_the_other_parts_of_its_model_and_no_calibration(tmp_path):
    save_weights(load_weights(SHIPPED), tmp_path / "run")
    export.main([str(tmp_path / "run"), "--out", str(tmp_path / "out")])
    made, shipped = manifest_of(tmp_path / "out"), manifest_of(SHIPPED)
    assert (made["schema"], made["calibration"]["scale"]) == (SCHEMA["hash"], 1)
    assert made["liveCalibration"] == shipped["liveCalibration"]
    assert all(made["files"][name] == shipped["files"][name] for name in ("tokens.bin", "text.onnx", "judge.onnx"))


def test_weights_of_input_1_keep_their_format(tmp_path):
    export.main([str(RELEASED), "--out", str(tmp_path)])
    assert manifest_of(tmp_path) == manifest_of(RELEASED)


def test_weights_of_input_2_are_refused_without_a_text_encoder(tmp_path):
    with pytest.raises(SystemExit, match="need the text encoder"):
        export.main([str(SHIPPED), "--model", str(RELEASED), "--out", str(tmp_path)])
