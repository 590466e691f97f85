from sqlalchemy import event, select

from tests.webapp.pages import every_page
from tests.webapp.sites import IDLE, RIGHT
from webapp.models import Member, Role, User
from webapp.standing import touch


def test_no_page_asks_more_of_the_database_as_the_class_grows(site, teacher):
    def join(numbers):
        for number in numbers:
            student = site.visitor(f"student{number}", group=f"Lab {number % 2 * number}")
            maze = student.deal()
            student.hand_in(maze, IDLE)
            student.submit(maze, RIGHT)
            student.deal(slot=2)

    def counts():
        found, queries = {}, []

        def note(*_):
            queries.append(None)

        event.listen(site.installation.engine, "before_cursor_execute", note)
        for route, path in pages.items():
            for role, reader in readers.items():
                with site.session.begin() as db:
                    touch(db, select(Member.id))  # so that nothing is remembered
                queries.clear()
                answer = reader.get(path(), buffered=True)
                assert answer.status_code < 500, route
                found[route, role] = len(queries)
        event.remove(site.installation.engine, "before_cursor_execute", note)
        return found

    join(range(4))
    with site.session.begin() as db:
        db.scalar(select(User).filter_by(login="teacher")).is_admin = True
    readers = {
        "student": site.logged_in("student0"),
        "assistant": site.visitor("assistant", role=Role.ASSISTANT, group="Lab 0"),
        "teacher": teacher,
    }
    pages = every_page(site.app, site.installation, 1)
    few = counts()
    join(range(4, 14))
    assert {page: (few[page], n) for page, n in counts().items() if n > few[page]} == {}
