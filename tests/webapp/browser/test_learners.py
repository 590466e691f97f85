from playwright.sync_api import expect


def test_a_student_who_likes_examples_steps_through_a_lesson(new_student, page):
    student = new_student()
    page.get_by_role("link", name="How do you like to learn?").click()
    page.get_by_label("By watching a worked example").check()
    student.press("Save")
    page.get_by_role("link", name="Lessons").click()
    expect(page.locator("#answer")).to_contain_text("Line 3 does not hold")
    for _ in range(4):
        student.press("One turn on")
    expect(page.locator("#answer")).to_have_text("Line 3 holds, and chooses move(down)")
    page.get_by_role("link", name="Read it as text").click()
    expect(page.locator("article")).to_contain_text("The first answer wins")
    page.get_by_role("link", name="Watch it as a worked replay").click()
    expect(page.locator("#playing")).to_have_text("Worked replay")
