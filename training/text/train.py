"""Distils the student. A run that is stopped goes on from its checkpoint."""

import argparse
import time
from collections import defaultdict
from collections.abc import Sequence
from random import Random

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from training.text.catalogues import LANGUAGES
from training.text.corpus import FOLDER, Corpus
from training.text.encoder import pack
from training.text.examples import MIXES, Example, Examples, Stage
from training.text.scenarios import add_scenarios
from training.text.student import Answers, Student, cut_from
from training.text.teacher import Teacher
from training.text.vocabulary import choose_vocabulary, token_ids

CHECKPOINT = FOLDER / "student.pt"
ENCODER_RATE, HEAD_RATE, TABLE_RATE = 2.5e-4, 1e-3, 6e-4
WARM_UP_STEPS = 40
DECAY_SHARE = 0.6
PIECE_DROPOUT = 0.05
TONE_WEIGHTS = {"distil": 1.2, "tones": 3.0}


def load_student() -> tuple[Student, Tokenizer]:
    saved = torch.load(CHECKPOINT, mmap=True)
    tokenizer = Tokenizer.from_str(saved["tokenizer"])
    student = Student(tokenizer.get_vocab_size())
    student.load_state_dict(saved["student"])
    return student, tokenizer


def new_student(corpus: Corpus) -> tuple[Student, Tokenizer]:
    teacher = Teacher(FOLDER / "teacher.pt")
    entries = [entry for entry in corpus.catalogues + corpus.messages + corpus.concepts if not entry.held_out]
    texts = (text for entry in entries for language in LANGUAGES for text in entry.texts.get(language, []))
    tokenizer, teacher_ids = choose_vocabulary(teacher.tokenizer, texts)
    examples = Examples(corpus, seed=-1)
    sample = [(e.text, e.meaning) for _ in range(25) for e in examples.batch() if e.meaning is not None]
    packed = pack([token_ids(tokenizer, text) for text, _ in sample])
    return cut_from(teacher, teacher_ids, packed, torch.stack([meaning for _, meaning in sample])), tokenizer


def losses(answers: Answers, batch: list[Example], label_meanings: Tensor, tone_weight: float) -> dict[str, Tensor]:
    meant, meanings = _known([example.meaning for example in batch])
    labelled, labels = _known([example.meaning if example.is_label else None for example in batch])
    toned, tones = _known([example.tone for example in batch])
    placed, places = _known([example.place for example in batch])
    foreign = torch.tensor([[float(example.foreign)] for example in batch])
    # Each label must pick its own meaning among all labels. Soft targets spare the labels that mean the same.
    picks = torch.softmax(labels @ label_meanings.T / 0.03, 1)
    return {
        "meaning": 3 * (1 - (answers.meaning[meant] * meanings).sum(1)).mean(),
        "contrast": 0.2 * cross_entropy(answers.meaning[labelled] @ label_meanings.T / 0.06, picks),
        "tone": tone_weight * cross_entropy(answers.tone_logits[toned], tones, label_smoothing=0.03),
        "place": 0.6 * cross_entropy(answers.place_logits[placed], places),
        "foreign": binary_cross_entropy_with_logits(answers.foreign_logit, foreign),
    }


def _known(answers: Sequence[Tensor | int | None]) -> tuple[list[int], Tensor]:
    known = {i: torch.as_tensor(answer) for i, answer in enumerate(answers) if answer is not None}
    return list(known), torch.stack(list(known.values()))


def without_some(ids: list[int], chance: Random) -> list[int]:
    """Keeps the student from learning a long message by one of its pieces."""
    return ids if len(ids) < 9 else [ids[0], *(piece for piece in ids[1:] if chance.random() > PIECE_DROPOUT)]


def train(stage: Stage, steps: int, minutes: float) -> None:
    started = time.monotonic()
    corpus = Corpus.load()
    student, tokenizer = load_student() if CHECKPOINT.exists() else new_student(corpus)
    if stage == "tones":
        add_scenarios(corpus)
    encoder = list(student.encoder.parameters())
    heads = [weights for name, weights in student.named_parameters() if not name.startswith(("encoder", "table"))]
    optimizers = (
        torch.optim.AdamW([{"params": encoder}, {"params": heads}], betas=(0.9, 0.98), fused=True),
        torch.optim.SparseAdam(student.table.parameters(), betas=(0.5, 0.99)),
    )
    done = 0
    if CHECKPOINT.exists():
        saved = torch.load(CHECKPOINT)
        if stage == "distil" and saved.get("stage") == "tones":
            return
        done = saved["step"] if saved.get("stage", "distil") == stage else 0
        for optimizer, state in zip(optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)
    groups = [group for optimizer in optimizers for group in optimizer.param_groups]

    examples = Examples(corpus, seed=done)
    label_meanings = examples.label_meanings()
    totals: dict[str, list[float]] = defaultdict(list)
    for step in range(done + 1, steps + 1):
        left = max(0, min(1 - step / steps, 1 - (time.monotonic() - started) / (60 * minutes)))
        share = min(step / WARM_UP_STEPS, 1, left / DECAY_SHARE)
        for group, rate in zip(groups, (ENCODER_RATE, HEAD_RATE, TABLE_RATE), strict=True):
            group["lr"] = rate * share
        batch = examples.batch(stage)
        ids = [without_some(token_ids(tokenizer, example.text), examples.chance) for example in batch]
        parts = losses(student(pack(ids)), batch, label_meanings, TONE_WEIGHTS[stage])
        student.zero_grad()
        torch.autograd.backward(list(parts.values()))
        torch.nn.utils.clip_grad_norm_(encoder + heads, 2)
        for optimizer in optimizers:
            optimizer.step()
        for name, loss in parts.items():
            totals[name].append(loss.item())
        if step % 100 == 0 or left == 0:
            means = (f"{name} {sum(values) / len(values):.3f}" for name, values in totals.items())
            print(time.strftime("%X"), step, *means, flush=True)
            totals.clear()
            states = [optimizer.state_dict() for optimizer in optimizers]
            saved = {"stage": stage, "step": step, "student": student.state_dict(), "tokenizer": tokenizer.to_str()}
            torch.save(saved | {"optimizers": states}, CHECKPOINT.with_suffix(".part"))
            CHECKPOINT.with_suffix(".part").replace(CHECKPOINT)
        if left == 0:
            break


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=MIXES)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--minutes", type=float, default=float("inf"), help="end by then, even if steps are left")
    arguments = parser.parse_args()
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    train(arguments.stage, arguments.steps, arguments.minutes)
