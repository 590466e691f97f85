"""From the engine's findings, which have codes and offsets, to diagnostics that people can read."""

import re
import unicodedata
from typing import Literal

from msgspec import Struct

from plman.results import Diagnostic, Role
from plman.wording import diagnostic

_PLAIN_QUOTES = dict.fromkeys("‘’‚´", "'") | dict.fromkeys("“”„", '"')
_INVISIBLE = "\u00a0\u00ad\u2007\u200b\u200c\u200d\u202f\u2060\ufeff"
_COMMENT_OR_QUOTED = re.compile(
    r"""%.*|/\*[\s\S]*?\*/|\b0'(?:\\.|''|.)|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
)
_SYNTAX_CODES = {
    "end_of_file": "missing_full_stop",
    "end_of_clause_expected": "missing_comma",
    "operator_expected": "missing_comma",
    "end_of_file_in_quoted": "unclosed_quote",
    "end_of_file_in_block_comment": "unclosed_comment",
    "end_of_clause": "missing_term",
    "cannot_start_term": "missing_term",
    "operator_balance": "missing_term",
    "quoted_punctuation": "missing_term",
    "punct": "missing_term",
    "undefined_char_escape": "bad_escape",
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
        code, offset, details = _syntax_cause(text, offset, details)
    return diagnostic(code, finding.file, details, None if offset is None else place(text, offset))


def place(text: str, offset: int) -> tuple[int, int]:
    """The line and column, from 1, of a character."""
    offset = max(0, min(offset, len(text)))
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def _syntax_cause(text: str, offset: int, found: dict[str, str]) -> tuple[str, int, dict[str, str]]:
    """Prolog says where it gave up. The cause is often earlier, and easier to name."""
    start, problem = int(found["from"]), found["problem"]
    code = _COMMENT_OR_QUOTED.sub(_blank_out, text[start : int(found["to"])])
    if odd := re.search(f"[{''.join(_PLAIN_QUOTES)}]", code):
        details = {"character": odd[0], "plain": _PLAIN_QUOTES[odd[0]]}
        return "typographic_quote", start + odd.start(), details
    if odd := re.search(f"[{_INVISIBLE}]", code):
        return "invisible_character", start + odd.start(), {"character": unicodedata.name(odd[0])}
    if problem != "end_of_file_in_block_comment" and (odd := re.search("['\"]", code)):
        escaped = code[odd.end() :].startswith("\\")
        return "bad_escape" if escaped else "unclosed_quote", start + odd.start(), {}
    if problem == "end_of_file_in_block_comment":
        return "unclosed_comment", start + max(0, code.find("/*")), {}
    if (odd_bracket := _unmatched_bracket(code)) is not None:
        return "unbalanced_brackets", start + odd_bracket, {}
    if odd := re.search(r"[\w)\]](\s*)\n(?=[a-z]\w*(\(.*\))?\s*:-|:-\s*dynamic|do\()", code):
        return "missing_full_stop", start + odd.start(1), {}
    if problem == "end_of_file":
        return "missing_full_stop", start + len(code.rstrip()), {}
    if odd := re.search(r"\b(?!(?:is|mod|rem|div|xor|dynamic)\b)[a-z]\w*( +)\(", code):
        return "space_before_bracket", start + odd.start(1), {}
    if problem == "operator_clash" and code.count(":-") > 1:
        return "second_neck", start + code.rindex(":-"), {}
    if problem in _SYNTAX_CODES:
        return _SYNTAX_CODES[problem], offset, {}
    return "syntax_error", offset, {"problem": problem.replace("_", " ")}


def _blank_out(match: re.Match[str]) -> str:
    """Keep the offsets, and lose the characters that are not syntax."""
    filler = " " if match[0].startswith(("%", "/*")) else "0"
    return re.sub(r".", filler, match[0])


def _unmatched_bracket(code: str) -> int | None:
    opened: list[re.Match[str]] = []
    for bracket in re.finditer(r"[][(){}]", code):
        if bracket[0] in "([{":
            opened.append(bracket)
        elif not opened or opened.pop()[0] + bracket[0] not in ("()", "[]", "{}"):
            return bracket.start()
    return opened[-1].start() if opened else None
