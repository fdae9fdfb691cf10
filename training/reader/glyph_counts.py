"""Counts which CJK characters follow which. `src/core/reading/glyphs.ts` describes the table and reads it."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np

from training.reader.shards import CJK, Corpus, named_glyphs

MOST_PAIRS = 130_000
HAN, HIRAGANA, KATAKANA, HANGUL, CHINESE_ONLY, JAPANESE_ONLY = GROUPS = range(6)


def group_of(character: str, in_chinese: bool, in_japanese: bool) -> int:
    if character >= "가":
        return HANGUL
    if "ぁ" <= character <= "ー":
        return HIRAGANA if character < "ァ" else KATAKANA
    return HAN if in_chinese == in_japanese else CHINESE_ONLY if in_chinese else JAPANESE_ONLY


def glyph_counts(corpus: Corpus) -> dict[str, object]:
    names = named_glyphs(corpus)[1:]
    known = set(names)
    shares: Counter[str] = Counter()
    pairs: dict[tuple[str, str], float] = {}
    for language in CJK:
        phrases, words = corpus[language]["phrases"], corpus[language]["words"]
        shares.update(corpus[language]["characters"])
        for texts in (dict.fromkeys(phrases, 1.0), words):
            total = sum(len(text) * weight for text, weight in texts.items())
            for text, weight in texts.items():
                for pair in pairwise(text):
                    if known.issuperset(pair):
                        pairs[pair] = pairs.get(pair, 0) + weight / total / 2

    chinese = {*corpus["zh-hans"]["characters"], *corpus["zh-hant"]["characters"]}
    groups = {name: group_of(name, name in chinese, name in corpus["ja"]["characters"]) for name in names}
    together = np.full((len(GROUPS), len(GROUPS)), 1e-5)
    for (first, second), share in pairs.items():
        together[groups[first], groups[second]] += share
    by_chance = together.sum(1, keepdims=True) * together.sum(0) / together.sum()
    group_levels = np.log(together / by_chance).clip(-5, None)

    levels = {name: [""] * 7 for name in names}
    for (first, second), share in sorted(pairs.items(), key=lambda item: -item[1])[:MOST_PAIRS]:
        expected = shares[first] * shares[second] / len(CJK) * math.exp(group_levels[groups[first], groups[second]])
        # A pair that was never seen is taken to be two levels rarer than chance.
        level = min(round(math.log(share / expected)) + 2, 7)
        if level > 0:
            levels[first][level - 1] += second

    # Training draws characters by about the square root of their share.
    commonness = [min(max(round(math.log(shares[name] / 1e-6)), 0), 9) for name in names]
    return {
        "names": "".join(names),
        "commonness": "".join(map(str, commonness)),
        "groups": "".join(str(groups[name]) for name in names),
        "groupLevels": group_levels.round(1).tolist(),
        "followers": [" ".join(levels[name]).rstrip() for name in names],
    }
