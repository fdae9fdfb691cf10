"""Draws each training step's examples from the corpus."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

import torch
from torch import Tensor
from torch.nn.functional import normalize

from training.text.catalogues import LANGUAGES
from training.text.corpus import PLACES, TONES, Corpus, Entry, Template
from training.text.noise import vary

TONE_SHARES = {"content": 30, "confirmation": 21, "refusal": 41, "wait": 3, "caution": 5}
ITEM_WEIGHT = 0.8

type Stage = Literal["distil", "tones"]
# Written, toned and other catalogue messages, labels, namings, values, and texts in other languages.
MIXES = {"distil": (14, 13, 3, 18, 5, 2, 3), "tones": (56, 5, 1, 12, 6, 3, 4)}


@dataclass
class Example:
    """A text, and whichever answers are known for it."""

    text: str
    meaning: Tensor | None = None
    tone: Tensor | None = None
    place: int | None = None
    foreign: bool = False
    is_label: bool = False


class Examples:
    def __init__(self, corpus: Corpus, seed: int, held_out: bool = False) -> None:
        self.chance = Random(seed)
        self.corpus = corpus
        self.catalogues = [entry for entry in corpus.catalogues if entry.held_out == held_out]
        self.messages = [entry for entry in corpus.messages if entry.held_out == held_out]
        self.unsaid: list[Entry] = []
        self.templates = [template for template in corpus.templates if template.held_out == held_out]
        self.english_templates = [template for template in self.templates if template.language == "en"]
        self.labels = [entry for entry in self.catalogues if entry.is_label()]
        # Shops' and accounts' words, and everyday nouns, are nearer to most pages than a browser's settings are.
        self.labels += [entry for entry in self.labels if entry.source in ("django", "cldr")]
        self.by_tone: dict[str, list[Entry]] = {}
        for entry in self.catalogues:
            if entry.tone is not None and (tone := TONES[int(entry.tone.argmax())]) in TONE_SHARES:
                self.by_tone.setdefault(tone, []).append(entry)

    def label_meanings(self) -> Tensor:
        known = [entry.meaning for entry in self.corpus.concepts + self.labels if entry.meaning is not None]
        meanings: Tensor = torch.stack(known).unique(dim=0)
        return meanings

    def batch(self, stage: Stage = "distil") -> list[Example]:
        draws: tuple[Callable[[], Example], ...]
        draws = (self.written, self.toned, self.catalogued, self.label, self.naming, self.value, self.foreign)
        examples = [draw() for draw, count in zip(draws, MIXES[stage], strict=True) for _ in range(count)]
        return [replace(example, text=vary(example.text, self.chance)) for example in examples]

    def written(self) -> Example:
        if not self.unsaid:
            self.unsaid = self.chance.sample(self.messages, len(self.messages))
        entry = self.unsaid.pop()
        [language] = entry.texts
        example = self._say(entry, language)
        if self.chance.random() > 0.08:
            return example
        other = self._say(self.chance.choice(self.corpus.concepts + self.corpus.values[:200]), language).text
        joined = f"{other}: {example.text}" if self.chance.random() < 0.5 else f"{example.text} {other}"
        return Example(joined, tone=entry.tone)

    def toned(self) -> Example:
        [tone] = self.chance.choices(list(self.by_tone), [TONE_SHARES[tone] for tone in self.by_tone])
        return self._say(self.chance.choice(self.by_tone[tone]))

    def catalogued(self) -> Example:
        return self._say(self.chance.choice(self.catalogues))

    def label(self, language: str | None = None) -> Example:
        entry = self.chance.choice(self.corpus.concepts if self.chance.random() < 0.35 else self.labels)
        example = self._say(entry, language)
        # A menu item's ellipsis must not make it a wait.
        return replace(example, text=example.text + "…" * (self.chance.random() < 0.04), place=0, is_label=True)

    def value(self) -> Example:
        return self._say(self.chance.choice(self.corpus.values))

    def naming(self, template: Template | None = None) -> Example:
        """An agent's words for a control mean what its label means, and its row's title if they give that."""
        template = template or self.chance.choice(
            self.english_templates if self.chance.random() < 0.3 else self.templates
        )
        name = self.label(template.language if self.chance.random() < 0.7 else None)
        text, meaning = template.text.replace("{name}", name.text), name.meaning
        if "{item}" in text:
            item = self.value() if self.chance.random() < 0.6 else self._say(self.chance.choice(self.labels))
            assert meaning is not None and item.meaning is not None
            text, meaning = text.replace("{item}", item.text), normalize(meaning + ITEM_WEIGHT * item.meaning, dim=0)
        place = PLACES.index(template.form) if template.form in PLACES else 0
        return Example(text, meaning, place=place, is_label="{item}" not in template.text)

    def foreign(self) -> Example:
        """One short word is too little to tell from a name."""
        while True:
            texts = self.chance.choice(self.catalogues).texts
            language = self.chance.choice(list(texts))
            if language not in LANGUAGES and 10 <= len(texts[language][0]) <= 60:
                return Example(texts[language][0], foreign=True)

    def _say(self, entry: Entry, language: str | None = None) -> Example:
        if language is None or language not in entry.texts:
            language = self.chance.choice([name for name in ("en", *LANGUAGES) if name in entry.texts])
        return Example(self.chance.choice(entry.texts[language]), entry.meaning, entry.tone)
