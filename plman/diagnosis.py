"""From the engine's findings, which have codes and offsets, to diagnostics that people can read."""

from difflib import get_close_matches
from typing import Literal

from msgspec import Struct

from plman.results import Diagnostic, Role
from plman.syntax import readable_slips, syntax_cause
from plman.wording import diagnostic

_MOST_CHOICES = 300
_LONGEST_WORD = 40
# The game's words, as a Spanish speaker may put them.
_TRANSLATIONS = {
    "arriba": "up",
    "abajo": "down",
    "izquierda": "left",
    "derecha": "right",
    "aqui": "here",
    "nada": "none",
    "lista": "list",
    "ver": "see",
    "mover": "move",
    "coger": "get",
    "soltar": "drop",
    "usar": "use",
    "apariencia": "appearance",
    "nombre": "name",
}


class Finding(Struct):
    file: Role
    code: str
    details: dict[str, str | int]
    offset: int | None = None
    severity: Literal["error", "warning", "hint"] = "error"


def explain(finding: Finding, text: str) -> Diagnostic:
    code, offset = finding.code, finding.offset
    details = {name: str(value) for name, value in finding.details.items()}
    if code == "syntax_error" and offset is not None:
        start, end = int(details["from"]), int(details["to"])
        code, offset, details = syntax_cause(text[start:end], details["problem"], offset - start)
        offset += start
    if "line_of" in details:
        details["line"] = str(place(text, int(details.pop("line_of")))[0])
    if "choices" in details:
        word = details.pop("word", None) or details["found"]
        if suggestion := _likeliest(word, details.pop("choices").split()):
            details["suggestion"] = suggestion
    return diagnostic(code, finding.file, details, None if offset is None else place(text, offset))


def with_typing_slips(findings: list[Finding], controller: str) -> list[Finding]:
    """A controller's findings in the order of its text, with hints that only the text can give."""
    if all(finding.code != "syntax_error" for finding in findings):
        findings = findings + [
            Finding("controller", code, dict(details), offset, "hint")
            for code, offset, details in readable_slips(controller)
        ]
    return sorted(findings, key=lambda finding: finding.offset or 0)


def without_echoes(errors: list[Diagnostic]) -> list[Diagnostic]:
    """After a quote that is left open, Prolog takes text for code and code for text."""
    for count, error in enumerate(errors, 1):
        if error.code in ("unclosed_quote", "bad_escape"):
            return errors[:count]
    return errors


def place(text: str, offset: int) -> tuple[int, int]:
    """The line and column, from 1, of a character."""
    offset = max(0, min(offset, len(text)))
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def _likeliest(word: str, choices: list[str]) -> str | None:
    word = word.strip("'\"").lower()[:_LONGEST_WORD]
    # A program's own names come before the game's, so the game's are never left out.
    by_lower = {choice.lower()[:_LONGEST_WORD]: choice for choice in choices[-_MOST_CHOICES:]}
    if _TRANSLATIONS.get(word) in by_lower:
        return _TRANSLATIONS[word]
    shuffled = [choice for choice in by_lower if sorted(choice) == sorted(word)]
    close = get_close_matches(word, shuffled, 1, 0) or get_close_matches(word, by_lower, 1, 0.7)
    return by_lower[close[0]] if close else None
