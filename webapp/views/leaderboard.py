"""Students and lab groups by their points."""

from collections import defaultdict

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Struct

from webapp.access import member_of
from webapp.context import db
from webapp.models import Course, LabGroup, Member, Visibility
from webapp.standing import progress_of_all, students_of

blueprint = Blueprint("leaderboard", __name__)

_ROWS, _ROWS_ON_A_PROJECTOR = 50, 15


class Place(Struct):
    id: int
    name: str
    points: int
    rank: int = 0


@blueprint.get("/courses/<slug>/leaderboard")
def leaderboard(slug: str) -> ResponseReturnValue:
    member = member_of(slug)
    if not member.course.settings.leaderboard:
        abort(404)
    points = _points(member.course)
    groups: defaultdict[LabGroup, list[int]] = defaultdict(list)
    for student, own in points.items():
        if student.group:
            groups[student.group].append(own)
    group = next((each for each in groups if each.id == request.args.get("group", type=int)), None)
    students = _ranked(
        [Place(s.id, _shown_name(s), own) for s, own in points.items() if group in (None, s.group)]
    )
    projector = "projector" in request.args
    rows = _ROWS_ON_A_PROJECTOR if projector else _ROWS
    return render_template(
        "leaderboard.html",
        course=member.course,
        projector=projector,
        group=group,
        groups=_ranked([Place(g.id, g.name, sum(all) // len(all)) for g, all in groups.items()]),
        students=students[:rows]
        + [place for place in students[rows:] if place.id == member.id and not projector],
    )


def _points(course: Course) -> dict[Member, int]:
    """Those who opted out are left out of the means too, which would give their points away."""
    shown = [s for s in students_of(db(), course) if s.visibility is not Visibility.HIDDEN]
    progress = progress_of_all(db(), course, shown)
    return {student: progress[student.id].points for student in shown}


def _shown_name(student: Member) -> str:
    return student.user.name if student.visibility is Visibility.NAME else student.alias


def _ranked(places: list[Place]) -> list[Place]:
    """Equal points share a rank."""
    places.sort(key=lambda place: (-place.points, place.name))
    ranks: dict[int, int] = {}
    for position, place in enumerate(places, start=1):
        place.rank = ranks.setdefault(place.points, position)
    return places
