"""Reads programs' translation catalogues into messages that are aligned across languages."""

import ast
import json
import random
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polib

LANGUAGES = ("en", "es", "pt", "fr", "de", "ru", "tr", "ar", "hi", "zh", "ja", "ko")
OTHER_LANGUAGES = "af bg ca cs da el et fa fi fil he hr hu id it lt lv mr ms nb nl pl ro sk sl sr sv sw th uk ur vi"
LONGEST = 120

PLACEHOLDER = re.compile(r"\$\d|%\(\w+\)[sd]|%[sd]|\{\w*\}")
MARKUP = re.compile(r"[{}<>\[\]|$\\=]|%\(|&\w+;|\w_\w")
NAMES = ("Atlas", "report.pdf", "Maria", "Q3", "example.com", "Nova 2", "Kim", "Orion", "photo.jpg", "12", "3", "250")
COUNTED = re.compile(r"num|count|max|min|limit|length|size|amount|total|quantity|\)d|%d")


@dataclass
class Message:
    source: str
    key: str
    """What the program calls the message, or the calls that it is passed to."""
    texts: dict[str, str]


def read_catalogues(sources: Path) -> list[Message]:
    """One message for each English text, with its markup gone and its placeholders filled."""
    messages: dict[str, Message] = {}
    for message in (*_django(sources), *_chromium(sources), *_mediawiki(sources), *_emoji(sources)):
        english = message.texts.get("en", "")
        if not 2 <= len(english) <= LONGEST + 40:
            continue
        cleaned = {language: _clean(text, english) for language, text in message.texts.items()}
        texts = {language: text for language, text in cleaned.items() if text and text != cleaned["en"]}
        if not 2 <= len(cleaned["en"]) <= LONGEST or sum(language in texts for language in LANGUAGES) < 3:
            continue
        known = messages.setdefault(cleaned["en"].lower(), Message(message.source, message.key, {"en": cleaned["en"]}))
        known.texts = texts | known.texts
    return list(messages.values())


def _clean(text: str, seed: str) -> str:
    def fill(placeholder: re.Match[str]) -> str:
        chance = random.Random(seed + placeholder[0])
        return str(chance.randint(2, 60)) if COUNTED.search(placeholder[0]) else chance.choice(NAMES)

    text = re.sub(r"\{\{(?:PLURAL|GENDER):[^|{}]*\|(?:[^{}]*\|)?([^|{}]*)\}\}", r"\1", text, flags=re.IGNORECASE)
    text = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]", r"\1", text.replace("{{SITENAME}}", "Atlas"))
    text = re.sub(r"</?\w[^<>]*>|'{2,}|\(&\w\)|&(?=\w+\b(?!;))", "", text)
    text = " ".join(PLACEHOLDER.sub(fill, text).split())
    return "" if MARKUP.search(text) else text


def _chromium(sources: Path) -> Iterator[Message]:
    folder = sources / "chromium-l10n/usr/lib/chromium/locales"
    files = {"en": "en-GB", "pt": "pt-BR", "zh": "zh-CN"}
    languages = (*LANGUAGES, *OTHER_LANGUAGES.split())
    packs = {language: _read_pack(folder / f"{files.get(language, language)}.pak") for language in languages}
    for line in (folder / "en-GB.pak.info").read_text().splitlines():
        key, number, _ = line.split(",")
        if not re.search("_(PEDAL|CERT|POLICY|PRINT_PREVIEW_MEDIA)_", key):
            yield Message("chromium", key, {language: pack.get(int(number), "") for language, pack in packs.items()})


def _read_pack(path: Path) -> dict[int, str]:
    """Version 5 of Chromium's resource format: a header, a table of offsets, and a table of aliases."""
    data = path.read_bytes()
    count, aliases = struct.unpack_from("<HH", data, 8)
    end = 12 + 6 * (count + 1)
    entries = list(struct.iter_unpack("<HI", data[12:end]))
    decoded = [data[entries[i][1] : entries[i + 1][1]].decode(errors="replace") for i in range(count)]
    places = {entries[i][0]: i for i in range(count)} | dict(struct.iter_unpack("<HH", data[end : end + 4 * aliases]))
    return {number: decoded[i] for number, i in places.items() if "\ufffd" not in decoded[i]}


def _mediawiki(sources: Path) -> Iterator[Message]:
    files = {"pt": "pt-br", "zh": "zh-hans"}
    for english in sorted((sources / "mediawiki").rglob("en.json")):
        if "i18n" not in english.parts or "exif" in english.parts:
            continue
        paths = {name: english.with_stem(files.get(name, name)) for name in (*LANGUAGES, "it", "nl", "pl", "sv", "id")}
        books = {language: json.loads(path.read_text()) for language, path in paths.items() if path.exists()}
        for key in books["en"]:
            if not key.startswith(("@", "apihelp", "api-help", "config-")):
                yield Message("mediawiki", key, {language: book.get(key, "") for language, book in books.items()})


def _django(sources: Path) -> Iterator[Message]:
    folders = {"pt": ("pt", "pt_BR"), "zh": ("zh_CN", "zh_Hans"), "ru": ("ru_RU", "ru"), "tr": ("tr_TR", "tr")}
    calls = _call_sites(sources / "wheels")
    found: dict[str, dict[str, str]] = {}
    for language in (*LANGUAGES[1:], "it", "nl", "pl", "sv", "cs", "uk"):
        for folder in folders.get(language, (language,)):
            for path in sorted((sources / "wheels").rglob(f"locale/{folder}/LC_MESSAGES/*.mo")):
                for entry in polib.mofile(str(path)):
                    if entry.msgstr:
                        found.setdefault(entry.msgid, {"en": entry.msgid})[language] = entry.msgstr
    for english, texts in found.items():
        yield Message("django", calls.get(english, ""), texts)


def _call_sites(folder: Path) -> dict[str, str]:
    """For each string in the code, the call or the variable that takes it, such as `ValidationError`."""
    sites: dict[str, str] = {}
    for path in sorted(folder.rglob("*.py")):
        code = path.read_text()
        if "gettext" not in code:
            continue
        for node in ast.walk(ast.parse(code)):
            taker = (
                node.func if isinstance(node, ast.Call) else node.targets[0] if isinstance(node, ast.Assign) else None
            )
            name = getattr(taker, "attr", None) or getattr(taker, "id", "")
            if re.search("error|success|Field|verbose_name|Denied", name, re.IGNORECASE):
                for inner in ast.walk(node):
                    if isinstance(inner, ast.Constant) and isinstance(inner.value, str):
                        sites[inner.value] = re.sub("(?<=[a-z])(?=[A-Z])", "_", name)
    return sites


def _emoji(sources: Path) -> Iterator[Message]:
    """The names of emoji are everyday nouns."""
    books = {
        language: json.loads((sources / f"cldr/package/annotations/{language}/annotations.json").read_text())
        for language in LANGUAGES
    }
    names = {language: book["annotations"]["annotations"] for language, book in books.items()}
    for emoji in names["en"]:
        if ord(emoji[0]) >= 0x2600:
            yield Message(
                "cldr", "name", {name: book.get(emoji, {}).get("tts", [""])[0] for name, book in names.items()}
            )
