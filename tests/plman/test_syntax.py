"""In each text, § is where the diagnostic should point."""

import pytest

from plman.errors import ControllerError
from plman.match import Match
from plman.wording import message
from tests.builders import CORRIDOR, HEADER, pointed_at

LAST = "\ndo(move(right)).\n"


def report_on(sandbox, text):
    try:
        with Match(sandbox, CORRIDOR, text) as match:
            return match.report
    except ControllerError as error:
        return error.report


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("missing_full_stop", "do(move(up)) :- see(normal, up, '.')§" + LAST),
        ("missing_full_stop", "do(move(up)) :- see(normal, up, '.')§ % go.\n\n% next" + LAST),
        ("missing_full_stop", "do(move(up)) :- havingObject§\n  do(get(up)) :- true." + LAST),
        ("missing_full_stop", "side(up)§\nside(down)." + LAST),
        ("missing_full_stop", ":- dynamic seen/1§" + LAST),
        ("missing_full_stop", "do(move(up))§\n% the end\n"),
        ("missing_comma", "do(move(up)) :- see(normal, up, '.')§ see(normal, left, '#')."),
        ("missing_comma", "do(move(up)) :-\nsee(normal, up, '.')§\nsee(normal, left, '#')." + LAST),
        ("missing_comma", "do(move(up)) :- see(normal§ up, '.')."),
        ("unclosed_quote", "do(move(up)) :- see(normal, up, §'.).\ndo(a) :- see(normal, up, '.')."),
        ("unclosed_quote", "do(move(up)) :- see(normal, up, §'.\")." + LAST),
        ("unclosed_quote", "do(move(up)) :- see(normal, up, §'.), see(normal, left, '#')." + LAST),
        ("unclosed_quote", "do(move(up)) :- see(normal, up, E§'), see(normal, left, '#')." + LAST),
        ("bad_escape", "do(move(up)) :- see(normal, up, §'\\')." + LAST),
        ("unclosed_comment", "do(move(up)).\n§/* it's not closed" + LAST),
        ("unbalanced_brackets", "do§(move(up) :- see(normal, up, '.')." + LAST),
        ("unbalanced_brackets", "do(move(up))§) :- see(normal, up, '.')." + LAST),
        ("unbalanced_brackets", "do(move(up)) :- not§(see(normal, up, '.')." + LAST),
        ("space_before_bracket", "do§ (move(up))."),
        ("capital_name", "§Do(move(up))."),
        ("capital_name", "do(move(up)) :- §See(normal, up, '.')."),
        ("foreign_comment", "§// don't go up" + LAST),
        ("foreign_comment", "do(move(up)). §# first rule" + LAST),
        ("foreign_operator", "do(move(up)) :- X = 1, X §<= 2."),
        ("foreign_operator", "do(move(up)) :- see(normal, up, X), X §!= '#'."),
        ("foreign_operator", "do(move(up)) :- see(normal, up, '.') §and havingObject."),
        ("comma_before_full_stop", "do(move(up)) :- see(normal, up, '.')§,." + LAST),
        ("comma_for_full_stop", "do(move(up)) :- havingObject§,\ndo(move(left)) :- true." + LAST),
        ("joined_clauses", "do(move(up)) :- see(normal, up, k)§.do(move(left)) :- true." + LAST),
        ("unquoted_symbol", "do(move(up)) :- see(normal, up, §)."),
        ("gap_in_list", "do(move(up)) :- see(list, up, §[,'F'|])."),
        ("typographic_quote", "do(move(up)) :- see(normal, up, §‘E’)."),
        ("typographic_quote", "do(move(up)) :- see(normal, up, §‘ ’)."),
        ("typographic_quote", "do(move(up)) :- see(normal, up, '.§’)." + LAST),
        ("typographic_dash", "do(move(up)) :- see(normal, up§–left, '.')."),
        ("invisible_character", "do(move(up))§\u200b :- true."),
    ],
)
def test_a_syntax_error_is_explained_once_at_its_cause(sandbox, code, marked):
    text, place = pointed_at(HEADER + marked)
    errors = report_on(sandbox, text).errors
    assert [(error.code, error.line, error.column) for error in errors] == [(code, *place)]
    assert message(errors[0], "es") != errors[0].message


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("typographic_quote", "do(move(up)) :- see(normal, up, §‘.’)."),
        ("typographic_quote", "do(move(up)) :- see(normal, up, §“#”)."),
        ("typographic_quote", "do(move(up)) :- see(normal, up, §´.´)."),
        ("typographic_quote", "do(move(up)) :- see(normal, up, §`.`)."),
        ("typographic_dash", "do(move(up)) :§– see(normal, up, '.')."),
        *(
            ("invisible_character", f"do(move(up)) :-§{space}see(normal, up, '.').")
            for space in "\u00a0\u00ad\u2003\u2007\u200b\u202f\u3000\ufeff"
        ),
        ("broken_neck", "do(move(up)) §: see(normal, up, '.')."),
        ("broken_neck", "do(move(up)) §: - see(normal, up, '.')."),
        ("broken_neck", "do(move(up)) §- see(normal, up, '.'), havingObject."),
        ("broken_neck", "do(move(up)) §-: see(normal, up, '.')."),
        ("comma_for_full_stop", "do(move(up)) :- see(normal, up, '.')§,\ndo(move(left))."),
        ("joined_clauses", "do(move(up)) :- see(normal, up, '.')§.do(move(left))."),
    ],
)
def test_a_slip_is_named_whether_or_not_prolog_can_read_it(sandbox, code, marked):
    text, place = pointed_at(HEADER + marked + LAST)
    report = report_on(sandbox, text)
    assert (code, *place) in [(d.code, d.line, d.column) for d in report.errors + report.hints]


def test_pasted_characters_do_not_matter_in_comments_or_quotes(sandbox):
    harmless = (
        "% it’s\u00a0“fine” – really\n/* ‘a’\n\u200b */\n"
        "note('‘\u00a0–', \"”\", 0'’, 0''', 'it''s ‘so’', '\\x41\\’', 'a\\\n’').\n"
    )
    report = report_on(sandbox, HEADER + harmless + LAST)
    assert report.errors + report.hints == []
    (error,) = report_on(sandbox, HEADER + "do(move(up)) :- % it’s\n write('“') nl.").errors
    assert error.code == "missing_comma"
