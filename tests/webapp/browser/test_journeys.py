"""The site in a real browser, against a real `plman demo`."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.webapp.browser.pages import Student
from tests.webapp.sites import IDLE, RIGHT, add_member, only_stage
from webapp.models import Assignment, Role

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_wrong_then_a_right_controller_and_the_teacher_sees_it(page, demo, tmp_path):
    student = Student(page, demo).log_in("student", demo.passwords["student"])
    student.start("Start tutorial 1")
    student.run("submit", "do(move(right)) :- see(normal, up, '#'), see(normal, left, '#').\n")
    expect(page.locator("#mark")).to_have_text("0")
    student.sees("#report", "Stuck at (2,1) since turn 2")
    student.sees("#report", "No rule applied ×50")

    (tmp_path / "right.pl").write_text("% ¡Olé!\r\n" + RIGHT, encoding="utf-16")
    page.locator("#file").set_input_files(tmp_path / "right.pl")
    student.sees("#editor", "¡Olé!")
    student.run("submit")
    expect(page.locator("#mark")).to_have_text("10")
    student.sees("#report", "Comeback")
    student.sees("#playing", "Graded run 1")
    page.get_by_role("link", name="History").click()
    student.sees(".added:has-text('do(')", "do(move(right)).")

    student.press("Log out")
    teacher = Student(page, demo).log_in("teacher", demo.passwords["teacher"])
    page.get_by_role("row", name="Demo student student Lab A").get_by_role(
        "link", name="10"
    ).click()
    teacher.sees("#playing", "Graded run 1")
    assert teacher.source() == "% ¡Olé!\n" + RIGHT
    expect(page.locator("#submit")).to_have_count(0)


def test_from_the_first_login_into_stage_2_with_a_why_not(page, new_student):
    student = new_student()
    for tutorial in range(1, 5):
        student.start(f"Start tutorial {tutorial}")
        student.solve()

    student.start("Start tutorial 5")
    right = student.solution()
    student.run("try", right.replace("right, 'D'", "left, 'D'"))
    student.press("To the next penalty or the death")
    student.sees("#decision", "Collision: something solid is in the way")
    student.sees("#sensors .aimed", "'D'")
    student.click_line(4)
    student.sees("#answer", re.compile(r"Line 4 on turn 8.*see\(normal, ?left, ?'D'\)"))
    student.sees("#answer", "It never fired")
    student.run("try", right)
    student.sees("#report", "first differs from your last Try")
    student.sees("#clock", "Turn 8")
    student.solve()

    for difficulty in (1, 2, 3):
        student.start(f"Difficulty {difficulty}")
        student.solve()
        expect(page.locator(".choice")).to_have_count(5 - difficulty % 3)
    student.sees("#points", "1.800")
    student.start("Difficulty 1")
    student.sees(".brief", "Stage 2 · maze 1 of 3")


def test_a_draft_survives_a_refresh_and_an_expired_login(page, new_student):
    student = new_student()
    student.start("Start tutorial 1")
    student.write("% first\n")
    student.sees("#saved", "Draft saved")
    assert page.evaluate("localStorage.length") == 0
    page.reload()
    student.sees("#editor", "% first")

    page.context.clear_cookies()
    student.write("% second\n")
    page.get_by_role("link", name="Log in again").click()
    page.get_by_label("Login").fill(student.login)
    page.get_by_label("Password").fill("secret")
    student.press("Log in")
    student.sees("#editor", "% second")
    page.locator("#editor").click()
    page.evaluate("new Promise((done) => setTimeout(done, 50))")  # Ace refocuses on a timer
    expect(page.get_by_role("textbox", name="Your controller")).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("tab", name="Result")).to_be_focused()


def test_an_old_unsaved_draft_does_not_replace_newer_work(page, demo, new_student):
    student = new_student()
    student.start("Start tutorial 1")
    page.route("**/draft", lambda route: route.abort())
    student.write("% in the lab\n")
    student.sees("#saved", "Kept in this browser only")
    with demo.installation.session.begin() as db:
        db.get(Assignment, student.maze()).draft = "% later, at home\n"
    page.reload()
    student.sees("#editor", "% later, at home")
    student.press("Use it instead")
    student.sees("#editor", "% in the lab")


def test_a_page_left_open_does_not_overwrite_work_done_elsewhere(page, demo, new_student):
    student = new_student()
    student.start("Start tutorial 1")
    with demo.installation.session.begin() as db:
        db.get(Assignment, student.maze()).draft = "% in another tab\n"
    student.write("% in this tab\n")
    student.press("See it, and choose which to keep")
    student.sees("#editor", "% in another tab")
    student.run("try", "% typing on\n" + RIGHT)
    student.sees("#saved", "Draft saved")
    page.reload()
    student.press("Use it instead")
    student.sees("#saved", "Draft saved")
    page.reload()
    student.sees("#editor", "% in this tab")


def test_the_seed_takes_typing_and_lets_the_focus_go(page, new_student):
    new_student().start("Start tutorial 1")
    page.locator("#seed").clear()
    page.keyboard.type("42")
    page.keyboard.press("Tab")
    expect(page.locator("#seed")).to_have_value("42")
    expect(page.locator("#seed")).not_to_be_focused()


def test_steering_rules_from_views_and_comparing_turns(page, new_student):
    student = new_student()
    student.start("Start tutorial 1")
    student.press("Steer")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Backspace", "g", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.locator("#ticks i")).to_have_count(1)  # the failed attempt
    student.sees("#clock", "Turn 4")
    student.sees("#counters", "2 of 11")
    student.press("One turn back")
    student.sees("#decision", "get(up)")
    student.press("One turn back")
    student.run("make-rule")
    assert re.search(r"do\(move\(right\)\) :-[^:]*see\(normal, right, '\.'\)", student.source())

    student.run("try", RIGHT)
    student.press("One turn on")
    student.press("Compare with another turn")
    student.press("One turn on")
    student.sees("#comparison", "Nothing tells turns 2 and 3 apart")
    student.press("To the start")
    student.sees("#comparison", "see(normal, left, '#')")
    student.click_line(1)
    student.sees("#answer", "Turns in which it fired: 11")


def test_a_ghosts_period_and_the_place_of_death(page, new_student):
    student = new_student()
    for tutorial in (1, 2, 3):
        student.start(f"Start tutorial {tutorial}")
        student.solve()
    student.start("Start tutorial 4")
    student.run("try", RIGHT)
    student.sees("#report", "Caught at (5,5)")
    page.get_by_label("Enemy paths").check()
    page.get_by_role("tab", name="Things").click()
    student.sees("#things tbody tr >> nth=0", re.compile(r"'E'.*deadly.*every \d+ turns"))


def test_a_random_maze_keeps_most_runs_secret(page, new_student):
    student = new_student(ladder=only_stage(3))
    student.start("Difficulty 1")
    student.run("submit", ":- dynamic seen/1.\ndo(move(none)) :- assert(seen(it)).\n")
    expect(page.locator(".runs button")).to_have_count(5)
    student.press("One turn on")
    student.sees("#memory", "seen(it)")
    student.run("find")
    student.sees("#report", "Seed 2 loses marks")
    expect(page.locator("#seed")).to_have_value("2")


def test_names_code_and_output_stay_text_and_feedback_is_in_spanish(page, new_student):
    student = new_student(name=MARKUP)
    student.start("Start tutorial 1")
    source = f"% </script>{MARKUP}\ndo('{MARKUP}') :- write('{MARKUP}').\n"
    student.run("submit", source)
    student.sees("#saved", "Draft saved")
    student.press("Español")
    student.sees("#playing", "Partida evaluada 1")
    student.sees("#report", "Acción errónea")
    student.sees("#decision", MARKUP)
    assert student.source() == source
    student.run("try", "do(move(right))")
    student.sees("#report", "Falta")
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_count(1)
    for path in (page.url + "/history", "/account"):
        expect(page.locator("img")).to_have_count(0)
        page.goto(path)
        student.sees("main", MARKUP)


def test_the_projector_view_refreshes_itself(page, demo, new_student):
    student = new_student()
    page.clock.install()
    page.goto(f"/courses/{student.login}/leaderboard?projector=1")
    newcomer = add_member(demo.installation, student.login, student.login + "2")
    page.clock.fast_forward(11_000)
    student.sees("#standings", newcomer.alias)


def test_every_page_is_accessible_in_both_themes_and_fits_a_phone(page, demo, new_student):
    faults = []

    def audit():
        for scheme, width in (("dark", 375), ("light", 1280)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 720})
            faults.extend(
                (page.url, scheme, violation["id"], violation["nodes"][0]["html"])
                for violation in Axe().run(page).response["violations"]
                if violation["impact"] in ("serious", "critical")
            )
            if page.evaluate("document.documentElement.scrollWidth") > width:
                faults.append((page.url, "too wide"))

    page.goto("/login")
    audit()
    student = new_student()
    student.start("Start tutorial 1")
    student.run("submit", "do(move(up)) :- see(normal, up, X).\n" + IDLE)
    audit()
    course = f"/courses/{student.login}"
    pages = course, f"{course}/leaderboard", "/lessons/stage-1", "/account", "/nowhere"
    for path in (page.url + "/history", *pages):
        page.goto(path)
        audit()
    student.press("Log out")
    add_member(demo.installation, student.login, "t" + student.login, Role.TEACHER, password="t")
    student.log_in("t" + student.login, "t")
    audit()
    page.set_viewport_size({"width": 375, "height": 720})
    expect(page.get_by_role("link", name="People")).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="People").click()
    student.sees("h1", "People")
    audit()
    assert faults == []
