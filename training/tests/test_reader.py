import json
import sys

import numpy as np
import onnxruntime
import pytest
import torch

from training.reader import train
from training.reader.export import glyph_graph, line_graph
from training.reader.networks import FRAME_WIDTH, STRIP_HEIGHT, GlyphNetwork, LineNetwork
from training.reader.shards import FOLDER, UNREADABLE, WIDE, Lines

ALPHABET = f"_ {WIDE}{UNREADABLE}ab"


@pytest.fixture
def rendered(tmp_path, monkeypatch):
    """Lines that say "a" and then a CJK character, with ink at its middle alone."""
    monkeypatch.chdir(tmp_path)
    (FOLDER / "lines").mkdir(parents=True)
    (FOLDER / "corpus.json").write_text("{}")
    label = {"width": 32, "letters": [[4, 0, 12], [2, 12, 32]], "middle": 0.1, "em": 1}
    (FOLDER / "lines/000.json").write_text(json.dumps({"alphabet": ALPHABET, "labels": [label] * 70}))
    ink = np.zeros((70, STRIP_HEIGHT, 32), np.uint8)
    ink[:, :, 22] = 255
    ink.tofile(FOLDER / "lines/000.ink")


def test_every_frame_of_a_cjk_character_points_at_its_middle(rendered):
    batch = Lines().batch(1)
    middles = (batch.wide_frames + 0.5) * FRAME_WIDTH + batch.places[:, 0] * STRIP_HEIGHT
    assert middles.round().unique().tolist() == batch.ink[0, 0, 0].nonzero().flatten().tolist()


def test_training_resumes_only_on_its_own_corpus(rendered, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["train", "lines", "--steps", "1"])
    train.main()
    train.main()
    assert capsys.readouterr().out.count("step 1") == 1
    (FOLDER / "corpus.json").write_text("[]")
    with pytest.raises(SystemExit, match="differs in corpus"):
        train.main()


@pytest.mark.parametrize(
    ("make", "graph_of", "shape"),
    [
        (lambda: LineNetwork(6), line_graph, (1, 1, 16, 200)),
        (lambda: GlyphNetwork(["", *"가각が字"]), glyph_graph, (7, 1, 24, 24)),
    ],
)
def test_a_quantized_graph_answers_as_pytorch_does_at_another_size(make, graph_of, shape):
    torch.manual_seed(0)
    network, ink = make(), 255 * torch.rand(shape)
    graph = graph_of(network)
    (answer,) = onnxruntime.InferenceSession(graph).run(None, {"ink": ink.numpy()})
    np.testing.assert_allclose(answer, network(ink / 255).detach(), atol=0.002)
    assert len(graph) < 1.2 * sum(parameter.numel() for parameter in network.parameters())
