"""A value for each name in the site's routes. Rows belong to the course and to `maze`'s student."""

from tests.webapp.copying.pairs import pair_with_oneself
from tests.webapp.lti.rows import linked_lms
from webapp.models import Assignment, Job
from webapp.people.links import hand_out, password_link


def url_values(site, maze):
    with site.session.begin() as db:

        def row(new):
            db.add(new)
            db.flush()
            return new.id

        student = db.get(Assignment, maze).member
        db.add(link := password_link(student.user, None))
        return {
            "slug": "logic",
            "filename": "icons.svg",
            "name": "reference",
            "assignment_id": maze,
            "submission_id": 1,
            "maze_id": db.get(Assignment, maze).version.maze_id,
            "user_id": student.user_id,
            "token": hand_out(link, "").removeprefix("/link/"),
            "platform_id": (linked := linked_lms(db, student.course)).platform_id,
            "lms_course_id": linked.id,
            "member_id": student.id,
            "pair_id": row(pair_with_oneself(student)),
            "job_id": row(Job(task="none", arguments="{}", course_id=student.course_id)),
        }
