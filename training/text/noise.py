"""The ways in which the same message varies between pages, and when it is read from a screenshot."""

import re
import string
import unicodedata
from random import Random

ICONS = ("✓", "✔", "✕", "×", "⚠", "ℹ", "•", "!", "🎉", "🔒", "→")
LATIN = re.compile(r"[\x00-\u024f\u2000-\u20cf]*")


def vary(text: str, chance: Random) -> str:
    if chance.random() < 0.1 and LATIN.fullmatch(text):
        return _misread(text, chance) or text
    if chance.random() < 0.3:
        text = text.rstrip(".!。！।") if text[-1] in ".!。！।" else text + chance.choice(("", "", ".", "!"))
    if chance.random() < 0.06:
        text = f"{chance.choice(ICONS)} {text}" if chance.random() < 0.7 else f"{text} ×"
    return text


def _misread(text: str, chance: Random) -> str:
    """Spells as the screenshot reader does: no accents, little punctuation, and doubled letters once."""
    text = re.sub(r"[\u0300-\u036f'’?]", "", unicodedata.normalize("NFKD", text).lower())
    text = re.sub(r"([a-z.])\1+", r"\1", re.sub(r"[^a-z0-9.:/\-@$%+]+", " ", text)).strip()
    if chance.random() < 0.3:
        text = text[:40]
    if len(text) > 8 and chance.random() < 0.3:
        i = chance.randrange(len(text))
        text = text[:i] + chance.choice(string.ascii_lowercase) + text[i + 1 :]
    return text
