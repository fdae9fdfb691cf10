import numpy as np
import onnxruntime
import torch

from training.fused.text import text_graph
from training.text.corpus import MEANING_WIDTH
from training.text.encoder import pack
from training.text.student import Student


def test_the_fused_text_graph_answers_as_the_student_does():
    torch.manual_seed(0)
    student = Student(20).eval()
    torch.nn.init.normal_(student.encoder.positions)
    packed = pack([[0, 3, 4], [0, 9, 5, 7, 19]])
    with torch.no_grad():
        meaning, *labels = student(packed)
        feeds = {"vectors": student.table(packed.ids), "positions": packed.positions.int()}
    feeds |= {"mask": packed.mask, "pooling": packed.pooling}
    session = onnxruntime.InferenceSession(text_graph(student))
    (logits,) = session.run(None, {name: tensor.numpy() for name, tensor in feeds.items()})
    found = logits[:, :MEANING_WIDTH]
    np.testing.assert_allclose(found / np.linalg.norm(found, axis=1, keepdims=True), meaning, atol=0.01)
    np.testing.assert_allclose(logits[:, MEANING_WIDTH:], torch.cat(labels, 1), atol=0.01)
