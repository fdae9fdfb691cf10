"""What `prepare` makes, and what training and evaluation read."""

import pickle
from dataclasses import dataclass
from pathlib import Path

from torch import Tensor

# In the order of src/core/text/meaning.ts.
TONES = ("content", "confirmation", "refusal", "wait", "barrier", "missing", "caution", "instruction")
PLACES = ("own", "below", "above", "right", "left", "first", "second", "third", "last")
MEANING_WIDTH = 128

FOLDER = Path(".cache/text")


@dataclass
class Entry:
    """Texts that mean the same."""

    source: str
    texts: dict[str, list[str]]
    """By language."""
    meaning: Tensor | None
    tone: Tensor | None = None
    """Probabilities, where they are known well enough."""
    held_out: bool = False

    def is_label(self) -> bool:
        english = self.texts.get("en", [""])[0]
        return 0 < len(english.split()) <= 4 and english[-1] not in ".!?…"


@dataclass
class Template:
    """One way to name a control, with `{name}` and perhaps `{item}`."""

    language: str
    form: str
    text: str
    held_out: bool


@dataclass
class Corpus:
    catalogues: list[Entry]
    messages: list[Entry]
    concepts: list[Entry]
    values: list[Entry]
    """Titles, names, prices, dates and the like."""
    templates: list[Template]

    def save(self) -> None:
        (FOLDER / "corpus.pickle").write_bytes(pickle.dumps(self))

    @staticmethod
    def load() -> "Corpus":
        corpus: Corpus = pickle.loads((FOLDER / "corpus.pickle").read_bytes())
        return corpus
