"""Says what a change of settings would do, and saves it."""

from datetime import datetime
from typing import NamedTuple

from flask_babel import gettext as _
from sqlalchemy.orm import Session

from grading.ladder import progress
from webapp import audit
from webapp.digests import digest
from webapp.languages import N_
from webapp.models import Course, CourseSettings, Member, User, utc_now
from webapp.running.dealt import StillDealt, change_settings, check_room
from webapp.running.fields import fields, parts_of, values_of
from webapp.standing import lock_course, progress_of_all, students_of
from webapp.typed import dated


class Change(NamedTuple):
    stage: int | None
    label: str
    old: str
    new: str


class Move(NamedTuple):
    student: Member
    before: int
    after: int

    @property
    def loses(self) -> bool:
        return self.after < self.before


class Review(NamedTuple):
    digest: str
    """A form sends it back, so that only what was reviewed is saved."""
    changes: list[Change]
    moves: list[Move]
    """The students whose points change, by most first."""
    relocked: int
    """How many would find a maze locked that is open to them now."""
    marking_changes: bool
    """Whether a stage is marked differently. Marks already given stay until a regrade."""
    left_behind: int
    """How many have a sitting or a deadline of their own in an exam that moves."""
    have_seen: int
    """How many have already seen their maze in an exam that is put off."""

    @property
    def touches_students(self) -> bool:
        return bool(self.moves or self.relocked or self.left_behind or self.have_seen)


def review(db: Session, course: Course, new: CourseSettings) -> Review:
    check_room(db, course, new.ladder)
    moves, relocked, left_behind, have_seen, now = [], 0, 0, 0, utc_now()
    starts = {stage.number: stage.opens for stage in course.ladder.stages if stage.exam}
    moved = {s.number: s for s in new.ladder.stages if starts.get(s.number, s.opens) != s.opens}
    students = students_of(db, course) if new.ladder != course.ladder else []
    standings = progress_of_all(db, course, students)
    for student in students:
        before = standings[student.id]
        after = progress(new.ladder.allowing(student.allowances), before.works(), now)
        relocked += after.locks_what_was_open(before)
        own = [each for number, each in (student.allowances or {}).items() if number in moved]
        left_behind += any(each.sitting or each.until for each in own)
        have_seen += any(w.stage in moved and moved[w.stage].is_early(now) for w in before.works())
        if (move := Move(student, before.points, after.points)).before != move.after:
            moves.append(move)
    moves.sort(key=lambda move: -abs(move.after - move.before))
    rules = {stage.number: stage.rules for stage in course.ladder.stages}
    marking = any(rules.get(s.number, s.rules) != s.rules for s in new.ladder.stages)
    return Review(
        digest(new),
        _changes(course.settings, new),
        moves,
        relocked,
        marking,
        left_behind,
        have_seen,
    )


def save(db: Session, actor: User | None, course: Course, new: CourseSettings) -> bool:
    """False, with nothing done, if the settings have changed since `course` was read."""
    old = course.settings
    lock_course(db, course)
    if course.settings != old:
        return False
    change_settings(db, course, new)
    for stage, setting, before, after in _changes(old, new):
        message = N_("Changed “%(setting)s” from %(old)s to %(new)s")
        if stage is not None:
            message = N_("Changed “%(setting)s” of stage %(stage)s from %(old)s to %(new)s")
        audit.record(
            db, actor, course, message, setting=setting, stage=stage, old=before, new=after
        )
    return True


def why_kept(error: StillDealt) -> str:
    details = {"maze": error.label, "n": error.difficulty}
    return str(_("A student has maze %(maze)s at difficulty %(n)d, so it must stay.", **details))


def _changes(old: CourseSettings, new: CourseSettings) -> list[Change]:
    known, before, changes = fields(new.time_zone), values_of(old), []
    for name, value in values_of(new).items():
        if before.get(name, value) != value:
            stage, key = parts_of(name)
            texts = (
                dated(each, new.time_zone) if isinstance(each, datetime) else known[key].text(each)
                for each in (before[name], value)
            )
            changes.append(Change(stage, known[key].label, *(text or "–" for text in texts)))
    return changes
