"""A maze's life: drafts, publishing and withdrawing.

Every save adds a version, as a draft. Dealing takes the newest published one, and an assignment
keeps the version that it was dealt, so nothing here can move a mark.
"""

import re
from itertools import count

from msgspec import Struct, json
from sqlalchemy.orm import Session

from grading.course import TUTORIALS
from webapp.authoring.pool import places_on_ladder, tutorials_dealt, tutorials_of
from webapp.languages import LANGUAGES, N_
from webapp.models import Assessment, Course, Maze, MazeVersion, Story
from webapp.models.mazes import PRIVATE
from webapp.objections import Objection

LONGEST_STORY = 20_000

BLANK_MAZE = """map_format_version(1.1).

map(['###############',
     '# ...         #',
     '#             #',
     '#             #',
     '#             #',
     '#             #',
     '#             #',
     '###############']).
map_size(15, 8).
num_dots(3).
pacman_start(1, 1).

initMap :-
    addSolidObject('#').

norule(_).
norule(_, _, _, _, _).
"""
_FIRST_CONTROLLER = """:- use_module('pl-man-game/main').

do(move(Side)) :-
    member(Side, [right, down, left, up]),
    see(normal, Side, '.').
do(move(none)).
"""


class Document(Struct):
    """What the editor edits."""

    text: str
    stories: dict[str, Story]
    controller: str = ""
    """The teacher's own, to test with."""

    def told(self) -> dict[str, Story]:
        """The stories without their blanks. Raises `Objection` if they cannot be stored."""
        if len(json.encode(self.stories)) > LONGEST_STORY:
            message = N_("The titles, briefs and hints have at most %(most)d characters in all.")
            raise Objection(message, most=LONGEST_STORY)
        tidy = {code: _tidy(self.stories.get(code, Story(""))) for code in LANGUAGES}
        if not any(story.title for story in tidy.values()):
            raise Objection(N_("Give the maze a title."))
        return {code: story for code, story in tidy.items() if story != Story("")}


def open_document(maze: Maze) -> str:
    return maze.edits or json.encode(_saved(maze)).decode()


def has_unsaved_edits(maze: Maze) -> bool:
    edits, saved = json.decode(open_document(maze), type=Document), _saved(maze)
    return (edits.text, edits.stories) != (saved.text, saved.stories)


def _saved(maze: Maze) -> Document:
    version = maze.versions[-1]
    stories = {code: version.stories.get(code, Story("")) for code in LANGUAGES}
    return Document(version.text, stories, maze.test_controller or _FIRST_CONTROLLER)


def new_maze(db: Session, course: Course, title: str, names: set[str]) -> Maze:
    """Its name is not among `names`, and is added to them."""
    stem = re.sub(r"\W+", "-", title.lower()).strip("-") or "maze"
    stem = f"maze-{stem}" if f"{stem}-".startswith(PRIVATE) else stem
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    name = next(name for name in candidates if name not in names)
    names.add(name)
    maze = Maze(course_id=course.id, name=name, stage=0, difficulty=0, in_pool=False)
    db.add(maze)
    return maze


def add_version(db: Session, maze: Maze, text: str, stories: dict[str, Story]) -> MazeVersion:
    """The newest version, which is new unless nothing has changed."""
    last = maze.versions[-1] if maze.versions else None
    if last and (last.text, last.stories) == (text, stories):
        return last
    if last and not has_unsaved_edits(maze):
        maze.edits = None
    version = MazeVersion(text=text, stories=stories, is_draft=True, assessment=Assessment())
    if last and last.text == text and last.assessment:
        for part in ("checkup", "survey", "measurements", "features", "predictions"):
            setattr(version.assessment, part, getattr(last.assessment, part))
    maze.versions.append(version)
    db.flush()
    return version


def publish(
    db: Session,
    course: Course,
    version: MazeVersion,
    stage: int,
    difficulty: int,
    position: int = 0,
) -> None:
    """`position` is a tutorial's place from 1. Without it, one is found."""
    maze, checkup = version.maze, version.assessment and version.assessment.checkup
    if not checkup:
        raise Objection(N_("It has not been checked yet."))
    if checkup.errors:
        raise Objection(N_("It has errors. Mend them in the editor first."))
    if course.ladder.sets_exam_on(maze.name):  # It must stay out of the pool.
        version.is_draft = False
        return
    difficulty = TUTORIALS if stage == TUTORIALS else difficulty
    if difficulty not in places_on_ladder(course).get(stage, ()):
        message = N_("The ladder offers no difficulty %(difficulty)d in stage %(stage)d.")
        raise Objection(message, difficulty=difficulty, stage=stage)
    if stage == TUTORIALS:
        tutorials = tutorials_of(db, course)
        if position > 0:
            tutorials = [other for other in tutorials if other is not maze]
            tutorials.insert(position - 1, maze)
        elif maze not in tutorials:
            tutorials = _with_newcomer(tutorials, maze, tutorials_dealt(course))
        for number, tutorial in enumerate(tutorials):
            tutorial.position = number
    if (stage, difficulty) != (maze.stage, maze.difficulty):
        maze.also_at = None
    maze.stage, maze.difficulty, maze.in_pool, maze.curated = stage, difficulty, True, True
    version.is_draft = False


def _with_newcomer(tutorials: list[Maze], new: Maze, dealt: int) -> list[Maze]:
    """It goes last of those that are dealt. The last shipped one makes room, if need be."""
    inside, outside = tutorials[:dealt], tutorials[dealt:]
    shipped = [tutorial for tutorial in inside if not tutorial.curated]
    if len(inside) == dealt and shipped:
        inside.remove(shipped[-1])
        outside.insert(0, shipped[-1])
    return [*inside, new, *outside]


def discard_drafts(db: Session, maze: Maze) -> None:
    """Back to the published version, or to nothing. A draft has never been dealt."""
    if published := maze.published:
        maze.edits, maze.versions = None, maze.versions[: maze.versions.index(published) + 1]
    else:
        db.delete(maze)


def _tidy(story: Story) -> Story:
    title, brief, teaches, *hints = (
        " ".join(text.split()) for text in (story.title, story.brief, story.teaches, *story.hints)
    )
    return Story(title, brief, teaches, [hint for hint in hints if hint])
