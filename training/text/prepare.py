"""Turns the catalogues and lab/wording into a corpus with the teacher's meanings and with tones."""

import json
import random
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import normalize

from training.text.catalogues import LANGUAGES, Message, read_catalogues
from training.text.corpus import FOLDER, MEANING_WIDTH, TONES, Corpus, Entry, Template
from training.text.scenarios import bare
from training.text.teacher import Teacher
from training.text.tones import label_tones
from training.text.values import made_up_values

type Wording = dict[str, dict[str, Any]]
type Embed = Callable[[list[str]], Tensor]

# Model-written messages that say opposite things about the same subjects.
CONTRASTS = Path(__file__).with_name("messages.json")
CERTAIN = torch.eye(len(TONES))
CONTENT = CERTAIN[0]
MOST_CONCEPT_COSINE = 0.45


def build_corpus(catalogue: list[Message], wording: Wording, teacher: Teacher) -> Corpus:
    english = [message.texts["en"] for message in catalogue]
    embeddings = teacher.embed(english)
    centre = embeddings.mean(0)
    axes = torch.linalg.eigh(embeddings.T.cov()).eigenvectors[:, -MEANING_WIDTH:]

    def embed(texts: list[str]) -> Tensor:
        return normalize((teacher.embed(texts) - centre) @ axes)

    messages = _messages(wording, embed)
    written = [(_only_text(e), int(e.tone.argmax())) for e in messages if e.tone is not None and not e.held_out]
    concepts = _concepts(wording, embed)
    concept_of = {text.lower(): concept for concept in concepts for text in concept.texts["en"]}
    held_out = [zlib.crc32(text.encode()) % 14 == 0 and text.lower() not in concept_of for text in english]
    tones = label_tones(catalogue, written, teacher.embed(english + [text for text, _ in written]), held_out)

    secret = {bare(_only_text(entry)) for entry in messages if entry.held_out}
    entries = []
    for message, meaning, tone, held in zip(catalogue, embed(english), tones, held_out, strict=True):
        texts = {language: [text] for language, text in message.texts.items()}
        entry = Entry(message.source, texts, meaning.clone(), tone, held)
        entry.held_out |= any(bare(text) in secret for text in message.texts.values())
        if concept := concept_of.get(message.texts["en"].lower()):
            entry.meaning, entry.tone = concept.meaning, CONTENT
        entries.append(entry)
    return Corpus(entries, messages, concepts, _values(wording, embed), _templates(wording))


def _only_text(entry: Entry) -> str:
    return next(iter(entry.texts.values()))[0]


def _messages(wording: Wording, embed: Embed) -> list[Entry]:
    rows = [
        (language, text, TONES.index(tone), i % 6 == 5)
        for language, book in wording.items()
        for tone, texts in book["messages"].items()
        for i, text in enumerate(texts)
    ]
    known = {bare(row[1]) for row in rows}
    rows += [
        (language, text, TONES.index(tone), False)
        for language, book in json.loads(CONTRASTS.read_text()).items()
        for tone, texts in book.items()
        for text in texts
        if bare(text) not in known
    ]
    return [
        Entry("written", {language: [text]}, meaning.clone(), CERTAIN[tone], held_out)
        for (language, text, tone, held_out), meaning in zip(rows, embed([row[1] for row in rows]), strict=True)
    ]


def _concepts(wording: Wording, embed: Embed) -> list[Entry]:
    """A label's synonyms and translations share one meaning."""
    labels = wording["en"]["labels"]
    vectors = embed([text for texts in labels.values() for text in texts]).split([len(t) for t in labels.values()])
    meanings = normalize(torch.stack([synonyms[0] + synonyms.mean(0) for synonyms in vectors]))
    # The teacher finds opposites such as Enable and Disable alike, so near neighbours repel each other.
    for _ in range(100):
        excess = (meanings @ meanings.T - MOST_CONCEPT_COSINE).clamp(min=0).fill_diagonal_(0)
        meanings = normalize(meanings - 0.1 * excess @ meanings)
    return [
        Entry("written", {language: book["labels"][name] for language, book in wording.items()}, meaning, CONTENT)
        for name, meaning in zip(labels, meanings, strict=True)
    ]


def _values(wording: Wording, embed: Embed) -> list[Entry]:
    rows = [("written", name, text) for name, book in wording.items() for text in book["things"] + book["people"]]
    rows += [("faker", "en", text) for text in made_up_values()]
    return [
        Entry(source, {language: [text]}, meaning.clone(), CONTENT)
        for (source, language, text), meaning in zip(rows, embed([row[2] for row in rows]), strict=True)
    ]


def _templates(wording: Wording) -> list[Template]:
    return [
        Template(language, form, text, i == 5)
        for language, book in wording.items()
        for form, texts in (book["naming"] | {"task": book["tasks"]}).items()
        for i, text in enumerate(texts)
    ]


def write_held_out(corpus: Corpus) -> None:
    """Messages that training never sees, for whatever learns from the encoder's answers."""
    chance = random.Random(0)
    rows = []
    for entry in corpus.messages + corpus.catalogues:
        if not entry.held_out or entry.tone is None or entry.tone.max() < 0.9:
            continue
        tone = TONES[int(entry.tone.argmax())]
        languages = [language for language in LANGUAGES if language in entry.texts]
        for language in chance.sample(languages, min(len(languages), 1 if tone == "content" else 6)):
            rows.append({"text": entry.texts[language][0], "language": language, "tone": tone, "source": entry.source})
    (FOLDER / "held-out.json").write_text(json.dumps(rows, ensure_ascii=False, indent=1))


def read_wording() -> Wording:
    paths = {language: Path(f"lab/wording/{language}.json") for language in LANGUAGES}
    return {language: json.loads(path.read_text()) for language, path in paths.items() if path.exists()}


if __name__ == "__main__":
    corpus = build_corpus(read_catalogues(FOLDER / "sources"), read_wording(), Teacher(FOLDER / "teacher.pt"))
    corpus.save()
    write_held_out(corpus)
