"""Gives catalogue messages a tone, from how their programs use them and from their likeness to the written ones."""

import re

import numpy as np
import torch
from scipy.sparse import hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from torch import Tensor

from training.text.catalogues import Message
from training.text.corpus import TONES

# Words of a message's key or call site, never of its text. The first match counts.
KEY_WORDS = {
    "content": "button|link|menu|tooltip|checkbox|toggle|option|placeholder|field|verbose|legend|submit|action|right",
    "refusal": r"\w*(error|failed|invalid|denied)|fail(ure)?|unavailable|exceeded|cannot\w*|too(many|long|big|short)?",
    "confirmation": r"\w*success|successful|succeeded|done|completed?|saved|copied|toast",
    "wait": "loading|progress|waiting",
    "caution": "warning|warn|confirm",
}
PLAIN_KEY_WORDS = "label|title|description|name|header|heading|subtitle|sublabel|desc|summary|help"
FOLDS = 3
KEY_ODDS = 5
LEAST_CONFIDENCE = 0.7
LEAST_CONFIDENCE_WITHOUT_KEY = 0.85


def tone_of_key(message: Message) -> int | None:
    if "EXTENSION_PROMPT_WARNING" in message.key:  # These only list an extension's permissions.
        return 0
    words = re.split("[-_]", message.key.lower())
    for tone, pattern in (*KEY_WORDS.items(), ("content", PLAIN_KEY_WORDS)):
        if any(re.fullmatch(pattern, word) for word in words):
            return TONES.index(tone)
    return None


def label_tones(
    messages: list[Message], written: list[tuple[str, int]], embeddings: Tensor, held_out: list[bool]
) -> list[Tensor | None]:
    """`embeddings` are the teacher's, of the messages and then of the written texts."""
    texts = [message.texts["en"] for message in messages] + [text for text, _ in written]
    keyed = [tone_of_key(message) for message in messages]
    labels = np.array([-1 if tone is None else tone for tone in keyed] + [tone for _, tone in written])
    is_written = np.arange(len(texts)) >= len(messages)
    usable = (labels >= 0) & ~np.array(held_out + [False] * len(written))
    grams = TfidfVectorizer(ngram_range=(1, 2), min_df=2, token_pattern=r"\w+|[?.!…]").fit_transform(texts)
    dense = torch.nn.functional.normalize(embeddings - embeddings.mean(0)).numpy()
    features = hstack([grams, dense], format="csr", dtype=np.float32)
    weights = np.where(is_written, 2, np.where(labels == 0, 0.5, 1))

    # Each message is judged by a classifier that did not see its key, so that a misleading key is outvoted.
    folds = np.where(is_written, -1, np.arange(len(texts)) % FOLDS)
    chances = np.ones((len(texts), len(TONES)), np.float32)
    for fold in range(FOLDS):
        seen = usable & (folds != fold)
        classifier = LogisticRegression(alpha=0.16, tol=1e-3).fit(features[seen], labels[seen], weights[seen])
        chances[folds == fold] = classifier.predict_proba(features[folds == fold])
    chances[labels >= 0, labels[labels >= 0]] *= KEY_ODDS
    chances /= chances.sum(1, keepdims=True)

    tones: list[Tensor | None] = []
    for row, key in zip(torch.from_numpy(chances), keyed, strict=False):
        likeliest = int(row.argmax())
        least = LEAST_CONFIDENCE if likeliest == (key or 0) else LEAST_CONFIDENCE_WITHOUT_KEY
        tones.append(row**2 / (row**2).sum() if row[likeliest] >= least else None)
    return tones
