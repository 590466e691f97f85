"""Which engine a course is graded on: PLMan's own, or an original that an administrator names."""

from pathlib import Path

from sqlalchemy.orm import Session

from plman.errors import InputError
from plman.original.client import OriginalSandbox
from webapp import audit
from webapp.languages import N_
from webapp.models import Course, User


def checked(folder: str | Path) -> str:
    """Its full path, if the original starts from it behind its wall."""
    if not Path(folder).is_absolute():
        raise InputError(f"{folder} is not a full path.")
    with OriginalSandbox(folder) as sandbox:
        sandbox.versions()
    return str(folder)


def choose(db: Session, actor: User | None, course: Course, folder: str | None) -> None:
    """Marks already given stay until a regrade."""
    if folder != course.original_folder:
        course.original_folder = folder
        original, own = N_("Chose the original PLMan's engine"), N_("Chose this site's own engine")
        audit.record(db, actor, course, original if folder else own)
