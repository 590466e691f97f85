"""Stores marks without playing games."""

from sqlalchemy import select

from webapp.models import (
    Assignment,
    Grading,
    GradingState,
    MazeVersion,
    Member,
    Submission,
    User,
    utc_now,
)
from webapp.running.interventions import override
from webapp.standing import touch


def give(site, login, *marks, slot=1, received=None):
    """A submission to a tutorial for each mark. None is one that waits for its mark."""
    with site.session.begin() as db:
        member_id = db.scalar(select(Member.id).join(User).filter_by(login=login))
        place = {"member_id": member_id, "stage": 0, "slot": slot}
        maze = db.scalar(select(Assignment).filter_by(**place)) or Assignment(
            **place, difficulty=0, version_id=db.scalar(select(MazeVersion.id))
        )
        for mark in marks:
            grading = Grading(state=GradingState.DONE, mark=mark)
            maze.submissions.append(
                Submission(
                    received_at=received or utc_now(), rule="do", source="", gradings=[grading]
                )
            )
        db.add(maze)
        db.flush()
        touch(db, [member_id])
        return maze.id


def set_mark(site, maze, mark):
    with site.session.begin() as db:
        assignment = db.get(Assignment, maze)
        override(db, assignment.member.user, assignment, mark, "A reason")
