"""The tables. Marks and progress are not among them: they are derived from `Grading` rows."""

from webapp.models.audit import AuditEntry
from webapp.models.base import Base, utc_now
from webapp.models.copying import SharedClause, SimilarPair
from webapp.models.courses import (
    STUDENT_ROLES,
    Course,
    CourseSettings,
    LabGroup,
    Member,
    Role,
    User,
    Visibility,
)
from webapp.models.forecasts import (
    ForecastSetup,
    ForecastWeek,
    PastCohort,
    Questionnaire,
    StudentForecast,
)
from webapp.models.jobs import Job, JobState, Worker
from webapp.models.leaderboard import RememberedPoints
from webapp.models.levels import ClassModel, KindRating, Learnt, StudentLevel
from webapp.models.links import Link
from webapp.models.lti import Handshake, LmsCourse, LmsIdentity, LmsSeat, Platform, Vouches
from webapp.models.mazes import Assessment, Maze, MazeVersion, Story
from webapp.models.regrades import Regrade, RegradeEffect, RegradeResult
from webapp.models.work import Assignment, Grading, GradingState, Submission

__all__ = [
    "STUDENT_ROLES",
    "Assessment",
    "Assignment",
    "AuditEntry",
    "Base",
    "ClassModel",
    "Course",
    "CourseSettings",
    "ForecastSetup",
    "ForecastWeek",
    "Grading",
    "GradingState",
    "Handshake",
    "Job",
    "JobState",
    "KindRating",
    "LabGroup",
    "Learnt",
    "Link",
    "LmsCourse",
    "LmsIdentity",
    "LmsSeat",
    "Maze",
    "MazeVersion",
    "Member",
    "PastCohort",
    "Platform",
    "Questionnaire",
    "Regrade",
    "RegradeEffect",
    "RegradeResult",
    "RememberedPoints",
    "Role",
    "SharedClause",
    "SimilarPair",
    "Story",
    "StudentForecast",
    "StudentLevel",
    "Submission",
    "User",
    "Visibility",
    "Vouches",
    "Worker",
    "utc_now",
]
