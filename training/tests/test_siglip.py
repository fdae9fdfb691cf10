import json

import numpy as np
import onnxruntime
import torch

from training.appearance import train_head
from training.siglip import lora
from training.siglip.pairs import read_pairs
from training.siglip.tiny import write_checkpoint
from training.siglip.towers import load_towers


def test_lora_fits_crops_to_their_words_and_is_merged_into_an_ordinary_checkpoint(tmp_path):
    # Shaped like so400m: 14 px patches, in a picture that is no whole number of them.
    write_checkpoint(tmp_path / "tiny", width=24, hidden=40, layers=2, patch=14)
    random = np.random.default_rng(0)
    random.integers(0, 256, (8, 4, 3 * 14 * 14), np.uint8).tofile(tmp_path / "patches.bin")
    for name in ("pictures", "texts"):
        random.standard_normal((8, 24), np.float32).tofile(tmp_path / f"{name}.bin")
    (tmp_path / "index.json").write_text(json.dumps({"positions": [0, 1, 2, 3], "tokens": [[1]] * 8}))

    folders = ["--checkpoint", str(tmp_path / "tiny"), "--out", str(tmp_path / "merged")]
    lora.main([str(tmp_path), *folders, "--rate", "0.01", "--epochs", "15"])
    before, after = (load_towers(tmp_path / name) for name in ("tiny", "merged"))
    first, last = (lora.loss_of(each.vision_model, read_pairs(tmp_path), torch.arange(8)) for each in (before, after))
    assert last < first / 2
    torch.testing.assert_close(before.text_model.state_dict(), after.text_model.state_dict())
    old, new = (each.vision_model.state_dict() for each in (before, after))
    updates = {name: new[name] - old[name] for name in old if not torch.equal(old[name], new[name])}
    assert len(updates) == 8 and all("self_attn" in name for name in updates)
    assert all(torch.linalg.matrix_rank(update, atol=1e-5) <= 16 for update in updates.values())


def test_a_head_learns_that_a_rival_which_fits_better_is_a_miss(tmp_path):
    random = np.random.default_rng(0)
    figures = random.standard_normal((120, 4, 32), np.float32)
    figures /= np.linalg.norm(figures, axis=-1, keepdims=True)
    figures[:, 3] = 0
    is_miss = np.arange(120) % 2
    words = figures[np.arange(120), is_miss]
    tables = {"words": words, "figures": figures, "change": 0 * words, "numbers": 0 * words[:, :1]}
    for name, table in tables.items():
        table.tofile(tmp_path / f"{name}.bin")
    rows = [
        {"id": str(i), "episode": str(i), "kind": "icons", "wording": ["right", "wrong"][miss], "isMiss": int(miss)}
        for i, miss in enumerate(is_miss)
    ]
    (tmp_path / "index.json").write_text(json.dumps({"rows": rows, "columns": ["none"]}))

    train_head.main([str(tmp_path), "--out", str(tmp_path / "head.onnx"), "--steps", "30"])
    head = onnxruntime.InferenceSession(tmp_path / "head.onnx")
    right, wrong = (head.run(None, {name: table[i : i + 1] for name, table in tables.items()})[0][0] for i in (0, 1))
    assert right < -1 < 1 < wrong
