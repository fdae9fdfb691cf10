"""Reads what `lab/reader/render.ts` rendered, and deals it out in batches."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from training.reader.networks import COLUMN_WIDTH, FRAME_WIDTH, GLYPH_SIZE, STRIP_HEIGHT

FOLDER = Path(".cache/reader")
WIDE, UNREADABLE = "\u3013", "\ufffd"
BATCH_WIDTH = 6144
GLYPHS_IN_BATCH = 320
LATIN = ["en", "de", "fr", "es", "pt", "it", "nl", "pl", "cs", "tr", "sv", "da", "vi", "ro", "hu", "fi", "id"]
CYRILLIC = ["ru", "uk", "bg", "sr"]
CJK = ["zh-hans", "zh-hant", "ja", "ko"]

Corpus = dict[str, dict[str, Any]]
"""For each language: its phrases, and the shares of its words and CJK characters."""


def load(purpose: str) -> tuple[str, list[Any], np.ndarray]:
    files = sorted((FOLDER / purpose).glob("*.json"))
    shards = [json.loads(file.read_text()) for file in files]
    ink = np.concatenate([np.fromfile(file.with_suffix(".ink"), np.uint8) for file in files])
    return shards[0]["alphabet"], [label for shard in shards for label in shard["labels"]], ink


def load_corpus() -> Corpus:
    corpus: Corpus = json.loads((FOLDER / "corpus.json").read_text())
    return corpus


def named_glyphs(corpus: Corpus) -> list[str]:
    """The glyph network's classes. The first is whatever is no character."""
    return ["", *sorted({character for language in corpus.values() for character in language["characters"]})]


def in_order(count: int, first: int, length: int) -> np.ndarray:
    """A stretch of an endless run of shuffles, which a resumed training can enter anywhere."""
    epoch, start = divmod(first, count)
    both = np.concatenate([shuffled(count, epoch)[start : start + length], shuffled(count, epoch + 1)[:length]])
    return both[:length]


@lru_cache(2)
def shuffled(count: int, epoch: int) -> np.ndarray:
    return np.random.default_rng(epoch).permutation(count)


def vary(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Thins or thickens strokes, as other systems' text rendering does."""
    shape = (len(ink), 1, 1)
    bend = rng.uniform(-0.6, 0.6, shape).astype(np.float32)
    share = ink * np.float32(1 / 255)
    varied: np.ndarray = (share + bend * share * (1 - share)) * rng.uniform(0.8, 1.05, shape).astype(np.float32)
    return varied


class LineBatch(NamedTuple):
    ink: Tensor
    """Lines side by side in one strip, as they are read."""
    classes: Tensor
    """For each frame: the letter whose middle it shows, or blank."""
    wide_frames: Tensor
    places: Tensor
    """For each of `wide_frames`: what the network should say of its character's place."""
    spans: Tensor
    """Each line's first frame and its count of frames."""
    texts: list[np.ndarray]


class Lines:
    def __init__(self) -> None:
        self.alphabet, labels, self.ink = load("lines")
        self.widths = np.array([label["width"] for label in labels])
        self.starts = np.concatenate([[0], np.cumsum(self.widths * STRIP_HEIGHT)])
        self.letters = [np.array(label["letters"], np.float32).reshape(-1, 3) for label in labels]
        self.heights = np.array([[label["middle"], np.log(label["em"])] for label in labels])

    def batch(self, step: int) -> LineBatch:
        rng = np.random.default_rng(step)
        ink = np.zeros((STRIP_HEIGHT, BATCH_WIDTH), np.float32)
        letters, heights, spans, texts = [], [], [], []
        left = 16
        for line in in_order(len(self.widths), 48 * step, 64):
            width = self.widths[line]
            if left + width + 8 > BATCH_WIDTH:
                continue
            strip = self.ink[self.starts[line] : self.starts[line + 1]].reshape(1, STRIP_HEIGHT, width)
            # Any shift shows the same line to other weights.
            start = left + rng.integers(COLUMN_WIDTH)
            ink[:, start : start + width] = vary(strip, rng)
            if rng.random() < 0.2:
                # Part of a line may be grey, or be paler than the icon beside it.
                cut = start + rng.integers(width)
                ink[:, slice(start, cut) if rng.random() < 0.5 else slice(cut, start + width)] *= rng.uniform(0.3, 0.7)
            letters.append(self.letters[line] + np.array([0, start, start]))
            heights.append(self.heights[line : line + 1].repeat(len(letters[-1]), 0))
            spans.append((left // FRAME_WIDTH, (width + COLUMN_WIDTH) // FRAME_WIDTH))
            texts.append(self.letters[line][:, 0].astype(np.int64))
            left += width + COLUMN_WIDTH * rng.integers(2, 8)
        targets = self.targets(np.concatenate(letters), np.concatenate(heights))
        return LineBatch(torch.from_numpy(ink)[None, None], *targets, torch.tensor(spans), texts)

    def targets(self, letters: np.ndarray, heights: np.ndarray) -> tuple[Tensor, Tensor, Tensor]:
        kinds, starts, ends = letters[:, 0].astype(np.int64), letters[:, 1], letters[:, 2]
        middles = (starts + ends) / 2
        frames = (np.arange(BATCH_WIDTH // FRAME_WIDTH) + 0.5) * FRAME_WIDTH
        nearest = np.clip(np.searchsorted(starts, frames) - 1, 0, None)
        kind, offset, width = kinds[nearest], middles[nearest] - frames, (ends - starts)[nearest]
        reach = np.where(kind == self.alphabet.index(UNREADABLE), 0.5, 0.24) * width
        classes = np.where(np.abs(offset) <= np.maximum(reach, FRAME_WIDTH / 2), kind, 0)
        wide = np.flatnonzero((kind == self.alphabet.index(WIDE)) & (np.abs(offset) <= 0.4 * width))
        places = np.column_stack([offset[wide] / STRIP_HEIGHT, heights[nearest[wide]]]).astype(np.float32)
        return torch.from_numpy(classes), torch.from_numpy(wide), torch.from_numpy(places)


class Glyphs:
    def __init__(self) -> None:
        _, labels, ink = load("glyphs")
        self.names = named_glyphs(load_corpus())
        index = {name: i for i, name in enumerate(self.names)}
        self.ink = ink.reshape(-1, GLYPH_SIZE, GLYPH_SIZE)
        self.classes = np.array([index.get(label, -1) for label in labels])
        named = np.flatnonzero(self.classes >= 0)
        # The commonest characters are learnt early, so their place goes to others.
        counts = np.bincount(self.classes[named])[self.classes[named]]
        self.kept = named[np.random.default_rng(0).random(len(named)) < np.sqrt(len(named) / 2000 / counts)]

    def batch(self, step: int) -> tuple[Tensor, Tensor]:
        chosen = self.kept[in_order(len(self.kept), GLYPHS_IN_BATCH * step, GLYPHS_IN_BATCH)]
        ink = vary(self.ink[chosen], np.random.default_rng(step))
        return torch.from_numpy(ink)[:, None], torch.from_numpy(self.classes[chosen])
