"""Gathers the words that training lines are made of, and chooses the CJK characters that the reader names."""

import gzip
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgpack
import polib
import wordfreq

from training.reader.shards import CJK, CYRILLIC, FOLDER, LATIN

# Training apps only.
MEDIAWIKI = Path(".cache/apps/mediawiki/usr/share/mediawiki")
DJANGO_AND_OSCAR = Path(".cache/apps/oscar/env")
SCENARIOS = Path("training/text/scenarios")

UNREAD = ["ar", "he", "fa", "hi", "bn", "ta", "th", "el", "ka", "hy"]
GETTEXT_NAMES = {"zh-hans": ["zh_Hans", "zh_CN"], "zh-hant": ["zh_Hant", "zh_TW"], "en": ["en_GB"]}
CHARACTERS_KEPT = {"zh-hans": 3700, "zh-hant": 3000, "ja": 2400, "ko": 1300}
MARKUP = re.compile(r"\{\{.*?\}\}+|<.*?>|\[\[.*?[|\]]|%\(\w+\)\w|%\w|\$\d|&\w+;|https?:\S+|'{2,}|[\[\]{}|\n*=]")
WIDE = re.compile("[々ぁ-ゖァ-ヺー一-鿿가-힣]")


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings_in([item for key, item in value.items() if key != "@metadata"])
    elif isinstance(value, list):
        for item in value:
            yield from strings_in(item)


@cache
def catalogues() -> list[Path]:
    return sorted(DJANGO_AND_OSCAR.rglob("django*.mo"))


def phrases_of(language: str) -> list[str]:
    name = {"sr": "sr-ec"}.get(language, language)
    files = [MEDIAWIKI / f"languages/i18n/{name}.json", *SCENARIOS.glob(f"{language.removesuffix('-hans')}.json")]
    if language in ("en", "ru", *CJK):
        files += sorted(MEDIAWIKI.glob(f"extensions-core/*/i18n/**/{name}.json"))
    messages = [text for file in files for text in strings_in(json.loads(file.read_text()))]
    for file in catalogues():
        if file.parts[-3] in GETTEXT_NAMES.get(language, [language]):
            messages += [entry.msgid if language == "en" else entry.msgstr for entry in polib.mofile(str(file))]
    pieces = {" ".join(piece.split()) for message in messages for piece in MARKUP.split(message)}
    if language not in LATIN:
        pieces = {piece for piece in pieces if not piece.isascii()}
    return sorted(unicodedata.normalize("NFC", piece) for piece in pieces if len(piece) > 1)


def to_traditional(phrases: list[str]) -> dict[int, str]:
    """Of the forms that simplify to one character, the one that the catalogues use most, or else Big5's first."""
    packed = (Path(wordfreq.__file__).parent / "data/_chinese_mapping.msgpack.gz").read_bytes()
    simplified: dict[int, str] = msgpack.unpackb(gzip.decompress(packed), strict_map_key=False)
    used = Counter("".join(phrases))
    forms: dict[str, list[str]] = {}
    for code, simple in simplified.items():
        forms.setdefault(simple, [simple]).append(chr(code))

    def rank(form: str) -> tuple[int, bytes]:
        return -used[form], form.encode("big5", "ignore") or b"\xff"

    return {ord(simple): min(options, key=rank) for simple, options in forms.items()}


def words_of(language: str, phrases: list[str]) -> dict[str, float]:
    code = language.split("-")[0]
    if code not in wordfreq.available_languages("small"):
        return {}
    size = "best" if language in ("en", "ru", *CJK) else "small"
    words = list(wordfreq.get_frequency_dict(code, size).items())[: 60_000 if size == "best" else 12_000]
    table = to_traditional(phrases) if language == "zh-hant" else {}
    return {word.translate(table): share for word, share in reversed(words) if word.isalpha()}


def characters_of(language: str, phrases: list[str], words: dict[str, float]) -> dict[str, float]:
    """Each character's share, half in apps and half in the language at large."""
    in_apps = Counter(WIDE.findall("".join(phrases)))
    at_large: Counter[str] = Counter()
    for word, share in words.items():
        for character in WIDE.findall(word):
            at_large[character] += round(share * 1e9)
    totals = in_apps.total(), at_large.total()
    shares = {c: (in_apps[c] / totals[0] + at_large[c] / totals[1]) / 2 for c in sorted({*in_apps, *at_large})}
    return dict(sorted(shares.items(), key=lambda item: -item[1])[: CHARACTERS_KEPT[language]])


def main() -> None:
    corpus = {}
    for language in LATIN + CYRILLIC + UNREAD + CJK:
        phrases = phrases_of(language)
        words = words_of(language, phrases)
        characters = characters_of(language, phrases, words) if language in CJK else {}
        corpus[language] = {"phrases": phrases, "words": words, "characters": characters}
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / "corpus.json").write_text(json.dumps(corpus, ensure_ascii=False))


if __name__ == "__main__":
    main()
