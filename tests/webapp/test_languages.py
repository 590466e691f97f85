import re

from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po

from webapp.languages import TRANSLATIONS, script_messages


def test_every_message_has_its_spanish_with_the_same_placeholders():
    with (TRANSLATIONS / "babel.cfg").open() as file:
        found = list(extract_from_dir(TRANSLATIONS.parent, *parse_mapping_cfg(file)))
    with (TRANSLATIONS / "es.po").open("rb") as file:
        spanish = {each.id: each.string for each in read_po(file) if each.id and each.string}
    assert {text for _, _, text, *_ in found} == set(spanish)
    assert {text for file, _, text, *_ in found if file.endswith(".js")} == set(
        script_messages("es")
    )
    for pair in spanish.items():
        first, second = (sorted(re.findall(r"%\(\w+\).", text)) for text in pair)
        assert first == second


def test_the_browsers_language_is_used_until_the_user_chooses(ada):
    maze = ada.deal()
    ada.environ_base["HTTP_ACCEPT_LANGUAGE"] = "es-ES,es;q=0.9"
    assert "0,100" in ada.get("/courses/logic").text
    spanish = ada.submit(maze, "do(move(right))")["errors"][0]["message"]
    ada.post("/language", data={"language": "en"})
    english = ada.submit(maze, "do(move(right))")["errors"][0]["message"]
    assert ("punto" in spanish, "full stop" in english) == (True, True)
