from string import Formatter

from plman.results import Diagnostic
from plman.wording import diagnostic, message, table


def placeholders(language):
    return {
        code: {name for _, name, _, _ in Formatter().parse(text) if name}
        for code, text in table(language).items()
    }


def test_both_languages_have_the_same_codes_and_placeholders():
    assert placeholders("es") == placeholders("en")


def test_a_diagnostic_is_worded_again_from_its_code_and_details():
    found = diagnostic("too_large", "controller", {"limit": "256"})
    assert message(found, "en") == found.message
    assert message(found, "es") == "El archivo supera el límite de 256 KiB."


def test_a_users_text_is_not_a_template():
    found = diagnostic("not_a_clause", "controller", {"found": "{found.__class__}"})
    assert message(found, "es").startswith("{found.__class__} no es")


def test_a_code_that_is_no_longer_known_keeps_its_message():
    assert message(Diagnostic("retired", "maze", message="Old words."), "es") == "Old words."
