"""Who may reach what. Every route needs a login unless it is marked `public`.

What a user may not see answers 404, as if it did not exist.
"""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask, Request, abort, current_app, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import LoginManager, current_user, login_user
from sqlalchemy import select
from sqlalchemy.orm import joinedload
from werkzeug.routing import IntegerConverter

from webapp.accounts import user_with_token
from webapp.context import csrf, db, user
from webapp.models import STUDENT_ROLES, Assignment, Maze, Member, Role, Submission, User
from webapp.models.mazes import PRIVATE

View = TypeVar("View", bound=Callable[..., ResponseReturnValue])

STAND_IN_OF = "stand_in_of"
"""In the session while one of the staff sees the site as a student: their member id."""

_WITH_COURSE = joinedload(Assignment.member).joinedload(Member.course)
_PUBLIC: set[object] = set()
_FROM_ANOTHER_SITE: set[object] = set()
_BY_TOKEN: set[object] = set()
_UPLOAD_LIMITS: dict[object, int] = {}


class RowId(IntegerConverter):
    regex = r"[0-9]{1,9}"


def init_app(app: Flask) -> None:
    logins = LoginManager(app)
    logins.user_loader(_logged_in)
    logins.request_loader(_token_holder)
    app.url_map.converters["id"] = RowId
    app.config["WTF_CSRF_CHECK_DEFAULT"] = False
    app.add_template_global(current_place)
    app.before_request(_guard)


def public(view: View) -> View:
    _PUBLIC.add(view)
    return view


def from_another_site(view: View) -> View:
    """Public, and with no CSRF token: the view must itself check where a request comes from."""
    _FROM_ANOTHER_SITE.add(view)
    return public(view)


def accepts_token(view: View) -> View:
    """A personal token stands for a login here, and nowhere else."""
    _BY_TOKEN.add(view)
    return view


def accepts_upload(most_bytes: int) -> Callable[[View], View]:
    """Elsewhere a request has room for one controller."""

    def mark(view: View) -> View:
        _UPLOAD_LIMITS[view] = most_bytes
        return view

    return mark


def log_in(account: User) -> None:
    session.pop(STAND_IN_OF, None)
    login_user(account)


def wants_json() -> bool:
    return request.path.startswith("/api/")


def member_of(slug: str) -> Member:
    """The user's place in a course."""
    g.member = next((m for m in user().places if m.course.slug == slug), None) or abort(404)
    member: Member = g.member
    if not wants_json() and session.get("course") != slug:
        session["course"] = slug
    return member


def current_place() -> Member | None:
    """In this page's course, or else in the one last visited, or else in the newest."""
    places = user().places
    last = (member for member in places if member.course.slug == session.get("course"))
    place: Member | None = g.get("member") or next(last, places[-1] if places else None)
    return place


def staff_of(slug: str) -> Member:
    member = member_of(slug)
    return member if member.is_staff else abort(404)


def teacher_of(slug: str) -> Member:
    member = member_of(slug)
    return member if member.role is Role.TEACHER else abort(404)


def administrator() -> User:
    return user() if user().is_admin else abort(404)


def visible_student(slug: str, member_id: int) -> Member:
    viewer, student = staff_of(slug), db().get(Member, member_id)
    is_student = student and student.role in STUDENT_ROLES
    return student if student and is_student and viewer.may_see(student) else abort(404)


def teachers_member(slug: str, member_id: int) -> Member:
    teacher, member = teacher_of(slug), db().get(Member, member_id)
    is_here = member and teacher.may_see(member) and member.role is not Role.STAND_IN
    return member if member and is_here else abort(404)


def teachers_maze(slug: str, maze_id: int) -> Maze:
    teacher, maze = teacher_of(slug), db().get(Maze, maze_id)
    if not maze or maze.course_id != teacher.course_id or maze.name.startswith(PRIVATE):
        abort(404)
    return maze


def visible_assignment(assignment_id: int) -> Assignment:
    assignment = db().get(Assignment, assignment_id, options=[_WITH_COURSE]) or abort(404)
    viewer = member_of(assignment.member.course.slug)
    sealed = assignment.is_sealed and not viewer.is_staff
    return assignment if viewer.may_see(assignment.member) and not sealed else abort(404)


def own_assignment(assignment_id: int) -> Assignment:
    assignment = visible_assignment(assignment_id)
    return assignment if is_own(assignment) else abort(404)


def visible_submission(submission_id: int) -> Submission:
    together = joinedload(Submission.assignment).options(_WITH_COURSE)
    submission = db().get(Submission, submission_id, options=[together]) or abort(404)
    visible_assignment(submission.assignment_id)
    return submission


def is_own(assignment: Assignment) -> bool:
    return assignment.member.user_id == user().id


def _view() -> object:
    return current_app.view_functions.get(request.endpoint or "")


def _logged_in(key: str) -> User | None:
    account = db().scalar(select(User).filter_by(session_key=key))
    if account and (staff_id := session.get(STAND_IN_OF)) and staff_id in _staff_ids(account):
        stand_in = db().scalar(select(Member).filter_by(stands_in_for_id=staff_id))
        return stand_in.user if stand_in else account
    return account


def _staff_ids(account: User) -> list[int]:
    return [member.id for member in account.places if member.is_staff]


def _token_holder(incoming: Request) -> User | None:
    token = incoming.authorization and incoming.authorization.token
    if not token or _view() not in _BY_TOKEN:
        return None
    g.by_token = True
    return user_with_token(db(), token)


def _guard() -> ResponseReturnValue | None:
    if request.endpoint in (None, "static"):
        return None
    if not current_user.is_authenticated and _view() not in _PUBLIC:
        if wants_json():
            abort(401)
        back = request.full_path.rstrip("?") if request.method == "GET" else None
        return redirect(url_for("account.login", next=back))
    if most_bytes := _UPLOAD_LIMITS.get(_view()):
        g.upload_limit = request.max_content_length = request.max_form_memory_size = most_bytes
    if not g.get("by_token") and _view() not in _FROM_ANOTHER_SITE:
        csrf.protect()
    return None
