"""Cuts the teacher's 250,000 cased pieces down to the lower-case ones that our languages use most."""

import json
from collections import defaultdict
from collections.abc import Iterable

from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers
from wordfreq import get_frequency_dict

from training.text.catalogues import LANGUAGES
from training.text.encoder import MOST_TOKENS

PIECES = 56_000
START, UNKNOWN = 0, 1
TEACHERS_START, TEACHERS_UNKNOWN = 0, 3
WORDS_PER_LANGUAGE = 30_000


def choose_vocabulary(teacher: Tokenizer, corpus: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """The student's tokenizer, and the teacher's id for each of its pieces."""
    pieces: dict[str, tuple[float, int]] = {}
    for i, (piece, score) in enumerate(json.loads(teacher.to_str())["model"]["vocab"]):
        lower = piece.replace("İ", "i").lower()
        if score < 0 and (lower not in pieces or score > pieces[lower][0]):
            pieces[lower] = score, i

    whole = _tokenizer({piece: score for piece, (score, _) in pieces.items()})
    uses: dict[str, float] = defaultdict(float)
    for text in corpus:
        for piece in whole.encode(text).tokens:
            uses[piece] += 1e-6
    for language in LANGUAGES:
        for word, frequency in list(get_frequency_dict(language, "small").items())[:WORDS_PER_LANGUAGE]:
            # Chinese and Japanese words mostly follow no space, which a digit before them imitates.
            for piece in whole.encode("0" + word if language in ("zh", "ja") else word).tokens:
                uses[piece] += frequency * (4 if language == "en" else 1)
    letters = {letter for piece, share in uses.items() if share > 2e-6 for letter in piece}
    ranked = sorted((piece for piece in pieces if piece in uses or piece in letters), key=lambda piece: -uses[piece])
    kept = sorted(ranked, key=lambda piece: piece not in letters)[: PIECES - 2]
    ids = [TEACHERS_START, TEACHERS_UNKNOWN, *(pieces[piece][1] for piece in kept)]
    return _tokenizer({piece: round(pieces[piece][0], 2) for piece in kept}), ids


def token_ids(tokenizer: Tokenizer, text: str) -> list[int]:
    return [START, *tokenizer.encode(text).ids][:MOST_TOKENS]


def _tokenizer(scores: dict[str, float]) -> Tokenizer:
    # Upper case keeps the two special pieces out of the reach of any text.
    tokenizer = Tokenizer(models.Unigram([("<START>", 0.0), ("<UNKNOWN>", 0.0), *scores.items()], UNKNOWN))
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.NFKC(),
            normalizers.Replace(Regex("[\u00ad\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufe0f\ufeff]"), ""),
            normalizers.Replace("İ", "i"),
            normalizers.Replace("’", "'"),
            normalizers.Lowercase(),
        ]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    return tokenizer
