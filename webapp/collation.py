"""How names are compared and sorted."""

import re
import unicodedata


def plain_words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))


def folded(text: str) -> str:
    return " ".join(plain_words(text))


def natural(text: str) -> str:
    """Puts Lab 2 before Lab 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), folded(text))
