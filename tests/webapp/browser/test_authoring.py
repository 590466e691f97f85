import uuid

import pytest
from playwright.sync_api import expect

from tests.webapp.browser.pages import Student
from tests.webapp.sites import RIGHT, add_member
from webapp.models import Role


@pytest.fixture
def teacher(page, demo):
    """In the editor, with a new maze."""
    login = uuid.uuid4().hex[:8]
    add_member(demo.installation, login, login, Role.TEACHER, password="secret")
    teacher = Student(page, demo).log_in(login, "secret")
    page.get_by_role("link", name="Mazes", exact=True).click()
    teacher.press("Draw a new maze")
    teacher.sees("#findings", "no problems")
    return teacher


def wait_for_text(page, text):
    page.wait_for_function("(text) => ace.edit('editor').getValue().includes(text)", arg=text)


def test_drawing_testing_and_publishing(page, teacher):
    page.locator("#board").focus()
    for key in ("d", *["ArrowRight"] * 4, "Shift+ArrowRight", "k", "ArrowDown", "Space"):
        page.keyboard.press(key)
    wait_for_text(page, "createGameEntity(Key1, 'a', object, 6, 2,")
    page.keyboard.press("Control+Z")
    teacher.sees("#counters", "0 of 5 dots")
    assert "Key1" not in teacher.source()

    page.get_by_label("Wall").check()
    box = page.locator("#board").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.6
    page.mouse.move(*middle)
    page.mouse.down()
    page.mouse.move(middle[0] + 100, middle[1])
    page.mouse.up()
    wait_for_text(page, " ###")

    teacher.press("Steer")
    page.keyboard.press("ArrowRight")
    teacher.sees("#counters", "1 of 5 dots")
    page.get_by_role("tab", name="Test with a controller").click()
    page.evaluate("(source) => ace.edit('controller').setValue(source)", RIGHT)
    teacher.run("try")
    teacher.sees("#practice-mark", "10")
    teacher.run("prove")
    teacher.sees("#report", "1 of 1")

    teacher.press("Save and predict")
    teacher.sees("#reach", "No student gets it until you publish it")

    # A maze that waits for no prediction, since a busy machine gives those no time.
    page.get_by_role("link", name="Mazes", exact=True).click()
    page.get_by_role("link", name="The lawn").click()
    page.get_by_role("combobox", name="Stage").select_option("2")
    page.get_by_role("combobox", name="Difficulty").select_option("4")
    page.reload()
    teacher.press("Move it")
    teacher.sees("#reach", "get one of 3 mazes")


def test_an_error_has_its_line_and_work_outlives_the_login(page, teacher):
    broken = teacher.source().replace("addSolidObject", "addSolid")
    page.context.clear_cookies()
    teacher.write(broken)
    page.get_by_role("tab", name="Title, brief and hints").click()
    page.get_by_label("Brief", exact=True).first.fill("Eat it all")
    teacher.sees("#problem", "Your login has expired")
    editor = page.url
    teacher.log_in(teacher.login, "secret")
    page.goto(editor)
    line = broken.split("\n").index("    addSolid('#').") + 1
    teacher.sees("#findings", f"Error line {line}")
    assert teacher.source() == broken
    expect(page.locator("[name=brief]").first).to_have_value("Eat it all")
