"""Model-written messages, in which one scenario is refused, confirmed and merely described. They teach tone alone."""

import json
from pathlib import Path

import torch

from training.text.corpus import TONES, Corpus, Entry, Template

FOLDER = Path(__file__).with_name("scenarios")


def bare(text: str) -> str:
    return text.lower().rstrip(".!。।…")


def add_scenarios(corpus: Corpus) -> None:
    known = {bare(texts[0]) for entry in corpus.messages for texts in entry.texts.values()}
    tones = dict(zip(TONES, torch.eye(len(TONES)), strict=True))
    for path in sorted(FOLDER.glob("*.json")):
        language, book = path.stem, json.loads(path.read_text())
        for tone, texts in book["messages"].items():
            fresh = [text for text in texts if bare(text) not in known]
            corpus.messages += [Entry("written", {language: [text]}, None, tones[tone]) for text in fresh]
        for form, texts in book["naming"].items():
            corpus.templates += [Template(language, form, text, held_out=False) for text in texts]
