"""Scores the student, with its table quantized as shipped, on text that training never saw."""

from random import Random

import torch
from torch import Tensor
from torch.nn.functional import normalize

from training.text.catalogues import LANGUAGES
from training.text.corpus import FOLDER, TONES, Corpus, Entry
from training.text.encoder import pack
from training.text.examples import Examples
from training.text.export import quantize_table
from training.text.student import Answers
from training.text.teacher import Teacher
from training.text.train import load_student
from training.text.vocabulary import token_ids

FAILING = [TONES.index(tone) for tone in ("refusal", "barrier", "missing")]
LABELS_PER_LANGUAGE = 50


class Reader:
    def __init__(self) -> None:
        self.student, self.tokenizer = load_student()
        levels, scales = quantize_table(self.student.table.weight)
        self.student.table.weight.copy_((levels - 7.5) * scales)

    def __call__(self, texts: list[str]) -> Answers:
        ids = [token_ids(self.tokenizer, text) for text in texts]
        parts = [self.student(pack(ids[start : start + 64])) for start in range(0, len(ids), 64)]
        return Answers._make(map(torch.cat, zip(*parts, strict=True)))


def report_tones(read: Reader, name: str, rows: list[tuple[str, Entry]]) -> None:
    answers = read([entry.texts[language][0] for language, entry in rows])
    chances = answers.tone_logits.softmax(1)
    truth = torch.stack([entry.tone for _, entry in rows if entry.tone is not None]).argmax(1)
    right = chances.argmax(1) == truth
    failing_right = (chances[:, FAILING].sum(1) > 0.5) == torch.isin(truth, torch.tensor(FAILING))
    print(f"{name}: texts, tone, failing or not, taken for foreign")
    groups = {group: torch.tensor([group in ("all", row[0]) for row in rows]) for group in ("all", *LANGUAGES)}
    for group, chosen in (groups | {tone: truth == i for i, tone in enumerate(TONES)}).items():
        shares = (_percent(marks[chosen]) for marks in (right, failing_right, answers.foreign_logit > 0))
        print(f"  {group}", int(chosen.sum()), *shares)


def report_labels(read: Reader, labels: list[Entry]) -> None:
    chance = Random(0)
    pairs = [
        (entry.texts["en"][0], entry.texts[language][0])
        for language in LANGUAGES[1:]
        for entry in chance.sample([entry for entry in labels if language in entry.texts], LABELS_PER_LANGUAGE)
    ]
    texts = [text for pair in pairs for text in pair]
    taught = normalize(Teacher(FOLDER / "teacher.pt").embed(texts))
    for name, vectors in (("student", read(texts).meaning), ("teacher", taught)):
        tens = vectors.reshape(-1, 10, 2, vectors.shape[1])
        picked = (tens[:, :, 0] @ tens[:, :, 1].transpose(1, 2)).argmax(2)
        print(f"An English label picks its translation among 10, {name}:", _percent(picked == torch.arange(10)))


def _percent(marks: Tensor) -> str:
    return f"{100 * marks.float().mean():.1f}"


@torch.no_grad()
def evaluate() -> None:
    read, examples = Reader(), Examples(Corpus.load(), seed=0, held_out=True)
    report_tones(read, "Written messages", [(next(iter(entry.texts)), entry) for entry in examples.messages])
    toned = [entry for entries in examples.by_tone.values() for entry in entries[:150]]
    rows = [(examples.chance.choice([name for name in LANGUAGES if name in entry.texts]), entry) for entry in toned]
    report_tones(read, "Catalogue messages", rows)
    report_labels(read, [entry for entry in examples.catalogues if entry.is_label()])

    # Only English has held-out templates for the other places, so the taught templates are scored too.
    for name, templates in (("Unseen", examples.templates * 4), ("Taught", examples.corpus.templates[::2])):
        namings = [examples.naming(template) for template in templates]
        places = read([naming.text for naming in namings]).place_logits.argmax(1)
        truth = torch.tensor([naming.place for naming in namings])
        right = places == truth
        print(f"{name} templates' place: own {_percent(right[truth == 0])}, other {_percent(right[truth > 0])}")
    foreign = read([examples.foreign().text for _ in range(300)]).foreign_logit
    print("Other languages taken for foreign:", _percent(foreign > 0))


if __name__ == "__main__":
    evaluate()
