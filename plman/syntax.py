"""Slips of typing, found in a program's text.

Prolog says where it gave up, and the cause is often earlier and easier to name. Some slips it reads
without complaint, as something that was not meant.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Slip(NamedTuple):
    code: str
    offset: int
    details: dict[str, str]


_PLAIN_QUOTES = dict.fromkeys("‘’‚‛´′", "'") | dict.fromkeys("“”„«»″", '"')
_DASHES = "‐‑‒–—−"
_INVISIBLE = "\u00a0\u00ad\u2000-\u200f\u202f\u205f\u2060\u3000\ufeff"
_PASTED = re.compile(f"[{''.join(_PLAIN_QUOTES)}{_DASHES}{_INVISIBLE}]")


# Groups are atomic rather than possessive, which Python gets wrong before 3.11.5.
_COMMENT_OR_CHARACTER = r"%.*|/\*[\s\S]*?(?:\*/|\Z)|(?<!\w)0'(?:\\.|''|.)"
_ESCAPE = r"\\(?:x[\da-fA-F]+\\|\d+\\|[\s\S])"
# In text that Prolog could read, a quote is sure to be closed, perhaps on a later line.
_NOT_SYNTAX = re.compile(rf"""{_COMMENT_OR_CHARACTER}|(['"`])(?>(?:{_ESCAPE}|(?!\1)[^\\])*)(\1)?""")
_NOT_SYNTAX_IF_BROKEN = re.compile(
    rf"""{_COMMENT_OR_CHARACTER}|(['"])\n?(?>(?:{_ESCAPE}|(?!\1)[^\\\n])*)(\1)?"""
)
_GOALS = re.compile(r"\)[ \t]*[,;][ \t]*[a-z]\w*\(")
_HEAD = r"^[ \t]*do\((?>(?:[^()\n]|\([^()\n]*\))*)\)"

# The group that matches is the place to point at.
_READABLE_SLIPS = {
    "broken_neck": re.compile(rf"{_HEAD}[ \t]*(:(?!-)|-:|;-|<-|-(?!-?>)|=(?![>=.]))", re.M),
    "joined_clauses": re.compile(r"\)(\.)[a-z]\w*(?:\(|[ \t]*:-)"),
    "comma_for_full_stop": re.compile(rf"(,)\s*+(?<=\n)(?=do\(){_HEAD}\s*+(?:\.|:-)", re.M),
}
_OPERATOR = r"(?:is|mod|rem|div|xor|dynamic|discontiguous|initialization)\b"
_CLAUSE_START = r"[ \t]*[a-z]\w*+(?:\(.*\))?[ \t]*:-|[ \t]*:-|do\("
_UNREADABLE_SLIPS = {
    "foreign_comment": re.compile(r"(?:^|(?<=[.,]))[ \t]*(//|#)", re.M),
    **_READABLE_SLIPS,
    "missing_full_stop": re.compile(
        rf"[\w)\]!]([ \t]*+)\n(?>(?:[ \t]*\n)*)(?={_CLAUSE_START})"
        r"|\A\s*+[a-z][^:\n]*\)( *+)\n\s*+[a-z]"
    ),
    "capital_name": re.compile(r"(?<!\w)([A-Z]\w*+)\("),
    "space_before_bracket": re.compile(rf"(?<!\w)(?!{_OPERATOR})[a-z]\w*+([ \t]+)\("),
    "foreign_operator": re.compile(r"(<=|!==?|&&|\|\||(?<=\) )(?:and|or)\b)"),
    "comma_before_full_stop": re.compile(r"(,)\s*+\.(?:\s|$)"),
    "unquoted_symbol": re.compile(r"see\(\s*normal\s*,[^(),]*,\s*+([|,]|(?=\)))"),
    "gap_in_list": re.compile(r"(\[(?=\s*+[,|])|[,|](?=\s*+\]))"),
}
_IN_PROLOG = {"<=": "=<", "!=": "\\=", "!==": "\\==", "&&": ",", "and": ",", "||": ";", "or": ";"}
_PROBLEMS = {
    "end_of_clause_expected": "missing_comma",
    "operator_expected": "missing_comma",
    "end_of_file_in_quoted": "unclosed_quote",
    "end_of_clause": "missing_term",
    "cannot_start_term": "missing_term",
    "operator_balance": "missing_term",
    "quoted_punctuation": "missing_term",
    "punct": "missing_term",
    "undefined_char_escape": "bad_escape",
}


def skeleton(text: str) -> str:
    """The text at the same offsets, with spaces for comments and zeros for what is quoted."""
    return _NOT_SYNTAX.sub(_blank_out, text)


def readable_slips(text: str) -> Iterator[Slip]:
    """The first of each kind, in a text that has no syntax error."""
    code = skeleton(text)
    firsts: dict[str, Slip] = {}
    for character in dict.fromkeys(_PASTED.findall(code)):
        slip = _pasted(character, code.index(character))
        firsts.setdefault(slip.code, slip)
    yield from firsts.values()
    if (blank := text.find("'\u00a0'")) >= 0 and code[blank] == "0":
        yield _pasted("\u00a0", blank + 1)
    if backquoted := re.search(r"`.`\)", code):
        yield Slip("typographic_quote", backquoted.start(), {"character": "`", "plain": "'"})
    for name, pattern in _READABLE_SLIPS.items():
        if found := pattern.search(code):
            yield _slip(name, found)


def syntax_cause(clause: str, problem: str, offset: int) -> Slip:
    """Why Prolog could not read this stretch of text, where it met `problem` at `offset`."""
    code = _NOT_SYNTAX_IF_BROKEN.sub(_blank_out_if_closed, clause)
    if (comment := code.find("/*")) >= 0:
        return Slip("unclosed_comment", comment, {})
    # Prolog reads any kind of space as a space, so those are not the cause.
    code = re.sub(r"[^\S\n]", " ", code)
    if pasted := _PASTED.search(code):
        return _pasted(pasted[0], pasted.start())
    if (quote := re.search("['\"]", code)) and not _in_foreign_comment(code, quote.start()):
        escaped = code[quote.end() :].startswith("\\")
        return Slip("bad_escape" if escaped else "unclosed_quote", quote.start(), {})
    slips = [
        _slip(name, found)
        for name, pattern in _UNREADABLE_SLIPS.items()
        if (found := pattern.search(code))
    ]
    bracket = _unmatched_bracket(code)
    if bracket is not None:
        slips.append(Slip("unbalanced_brackets", bracket, {}))
    if slips:
        return min(slips, key=lambda slip: slip.offset)
    if problem == "end_of_file":
        return Slip("missing_full_stop", len(code.rstrip()), {})
    if problem == "operator_clash" and code.count(":-") > 1:
        return Slip("second_neck", code.rindex(":-"), {})
    if problem in _PROBLEMS:
        return Slip(_PROBLEMS[problem], offset, {})
    return Slip("syntax_error", offset, {"problem": problem.replace("_", " ")})


def without_comments(text: str) -> str:
    """Of the same length. For a text that may be broken: a comment left open is kept."""

    def blank(match: re.Match[str]) -> str:
        is_comment = match[0].startswith("%") or match[0].endswith("*/")
        return _blank_out(match) if is_comment else match[0]

    return _NOT_SYNTAX_IF_BROKEN.sub(blank, text)


def _pasted(character: str, offset: int) -> Slip:
    if character in _PLAIN_QUOTES:
        return Slip("typographic_quote", offset, {"character": character, "plain": "'"})
    if character in _DASHES:
        return Slip("typographic_dash", offset, {"character": character})
    return Slip("invisible_character", offset, {"character": f"U+{ord(character):04X}"})


def _slip(code: str, match: re.Match[str]) -> Slip:
    group = match.lastindex or 0
    found = match[group]
    meant = _IN_PROLOG.get(found, found[:1].lower() + found[1:])
    return Slip(code, match.start(group), {"found": found, "meant": meant})


def _in_foreign_comment(code: str, offset: int) -> bool:
    line = code[code.rfind("\n", 0, offset) + 1 : offset]
    return bool(_UNREADABLE_SLIPS["foreign_comment"].search(line))


def _blank_out(match: re.Match[str]) -> str:
    """Keep the offsets, and lose the characters that are not syntax."""
    text = match[0]
    if text[0] in "%/":
        return "\n".join(" " * len(line) for line in text.split("\n"))
    return text if text[0] == "`" and len(text) == 3 else "0" * len(text)


def _blank_out_if_closed(match: re.Match[str]) -> str:
    """What is left open keeps its opening. A quote with goals in it was closed by the next one."""
    text = match[0]
    if text.startswith("/*") and not text[2:].endswith("*/"):
        return "/*".ljust(len(text))
    if match[1] and (not match[2] or _GOALS.search(text)):
        return text
    return _blank_out(match)


def _unmatched_bracket(code: str) -> int | None:
    opened: list[re.Match[str]] = []
    for bracket in re.finditer(r"[][(){}]", code):
        if bracket[0] in "([{":
            opened.append(bracket)
        elif not opened or opened.pop()[0] + bracket[0] not in ("()", "[]", "{}"):
            return bracket.start()
    return opened[-1].start() if opened else None
