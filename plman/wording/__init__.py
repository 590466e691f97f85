"""The words for each code of the engine and the debugger, in each language."""

from collections.abc import Mapping
from typing import Protocol

from plman.results import Diagnostic, Role
from plman.wording import english


class Worded(Protocol):
    """A `Diagnostic`, or the debugger's `WhyNot` or `Reason`."""

    @property
    def code(self) -> str: ...
    @property
    def details(self) -> dict[str, str]: ...
    @property
    def message(self) -> str: ...


def table(language: str) -> Mapping[str, str]:
    """The messages of "en" or "es". Any other language gets English."""
    if language == "es":
        from plman.wording import spanish

        return spanish.MESSAGES
    return english.MESSAGES


def word(code: str, details: Mapping[str, str], language: str = "en") -> str:
    messages = table(language)
    codes = (code, "did_you_mean") if "suggestion" in details else (code,)
    return " ".join(messages[part].format_map(details) for part in codes)


def message(worded: Worded, language: str) -> str:
    """Its message in that language. One stored by an older version may stay as it was."""
    try:
        return word(worded.code, worded.details, language)
    except KeyError:
        return worded.message


def diagnostic(
    code: str, file: Role, details: dict[str, str], place: tuple[int, int] | None = None
) -> Diagnostic:
    line, column = place or (None, None)
    return Diagnostic(code, file, line, column, details, word(code, details))
