"""Counts which letters follow which within words. `src/core/reading/spelling.ts` reads the result."""

import math
import re
import unicodedata
from collections import Counter, defaultdict

from training.reader.shards import CYRILLIC, LATIN, UNREADABLE, WIDE, Corpus

LONGEST = 4
MOST_RUNS = 66_000
LEVELS_IN_LOG = 2
RAREST = 24
SHARES = {"en": 12, "ru": 4, "de": 2, "fr": 2, "es": 2}
# What a corpus of words lacks, as shares of all words.
OTHER_WORDS = {"0": 0.03, "00": 0.03, "0000": 0.02, UNREADABLE: 0.02}


def word_shares(corpus: Corpus, letters: str) -> dict[str, float]:
    pattern = re.compile(f"[{letters}0]+")

    def words_in(text: str) -> list[str]:
        plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text).lower().replace("ı", "i"))
        return pattern.findall(re.sub(r"\d", "0", plain))

    shares: dict[str, float] = defaultdict(float, OTHER_WORDS)
    all_languages = sum(SHARES.get(language, 0.6) for language in LATIN + CYRILLIC)
    for language in LATIN + CYRILLIC:
        in_apps = Counter(words_in(" ".join(corpus[language]["phrases"])))
        at_large = {word: share for text, share in corpus[language]["words"].items() for word in words_in(text)}
        for counts in filter(None, (in_apps, at_large)):
            # Flattened, because a few short words would otherwise be most of it.
            scale = SHARES.get(language, 0.6) / all_languages / 2 / sum(count**0.7 for count in counts.values())
            for word, count in counts.items():
                shares[word] += scale * count**0.7
    return shares


def spelling_levels(corpus: Corpus, alphabet: str) -> list[str]:
    """The commonest runs of symbols, by how rarely the last follows the others."""
    letters = "".join(letter for letter in alphabet if letter.isalpha() and letter != WIDE)
    longest: dict[str, float] = defaultdict(float)
    for word, share in word_shares(corpus, letters).items():
        text = f" {word} "
        for end in range(2, len(text) + 1):
            longest[text[max(end - LONGEST, 0) : end]] += share
    runs: dict[str, float] = defaultdict(float)
    contexts: dict[str, float] = defaultdict(float)
    for run, share in longest.items():
        for start in range(len(run)):
            runs[run[start:]] += share
            contexts[run[start:-1]] += share
    levels = [""] * (RAREST + 1)
    for run in sorted(sorted(runs, key=runs.__getitem__)[-MOST_RUNS:]):
        levels[min(round(-LEVELS_IN_LOG * math.log(runs[run] / contexts[run[:-1]])), RAREST)] += f"{run},"
    return levels
