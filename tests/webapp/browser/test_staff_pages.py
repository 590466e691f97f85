import re
import time

from sqlalchemy import select

from tests.webapp.browser.pages import Student, running_demo
from webapp.models import Course

STAFF = "/courses/demo/staff"


def test_each_kind_of_staff_page_opens_on_a_simulated_class_without_a_fault(browser, tmp_path):
    with running_demo(tmp_path, 8) as demo, browser.new_context(base_url=demo.address) as context:
        deadline = time.monotonic() + 300
        with demo.installation.session() as db:
            while not db.scalar(select(Course.simulated)):
                assert time.monotonic() < deadline, "The simulated class never appeared."
                db.rollback()
                time.sleep(0.2)
        faults = []
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.on("response", lambda answer: answer.status < 400 or faults.append(answer.url))
        Student(context.new_page(), demo).log_in("teacher", demo.passwords["teacher"])
        kinds, waiting = {STAFF}, [STAFF]
        while waiting:
            answer = context.request.get(waiting.pop())
            if "html" not in answer.headers["content-type"]:
                continue
            with context.new_page() as page:
                page.goto(answer.url)
            for path in re.findall(f'href="({STAFF}[^"?#]*)', answer.text()):
                if (kind := re.sub(r"\d+", "N", path)) not in kinds:
                    kinds.add(kind)
                    waiting.append(path)
    assert faults == []
    assert {f"{STAFF}/mazes/N", f"{STAFF}/mazes/N/edit", f"{STAFF}/students/N"} < kinds
