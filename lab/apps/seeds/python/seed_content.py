"""The made-up content that every seed script draws on."""

import json
from io import BytesIO
from pathlib import Path

_content = json.loads((Path(__file__).parents[1] / "content.json").read_text())
ACCOUNT: dict[str, str] = _content["account"]
PEOPLE: list[str] = _content["people"]
TEAMS: list[str] = _content["teams"]
ARTICLES: list[dict[str, str]] = _content["articles"]


def picture(index: int) -> bytes:
    """A PNG that differs with the index."""
    from PIL import Image, ImageDraw  # Only apps that show pictures have Pillow.

    image = Image.new("RGB", (300, 300), f"hsl({index * 47 % 360}, 40%, 85%)")
    ImageDraw.Draw(image).regular_polygon((150, 150, 110), 3 + index % 6, fill=f"hsl({index * 83 % 360}, 45%, 45%)")
    encoded = BytesIO()
    image.save(encoded, "PNG")
    return encoded.getvalue()
