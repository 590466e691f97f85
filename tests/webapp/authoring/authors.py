"""A teacher who adds mazes."""

import io
import zipfile

from sqlalchemy import select

from tests.builders import maze
from webapp.models import Maze

PAGES, API = "/courses/logic/staff/mazes", "/api/courses/logic/mazes"


def hall(dots):
    return maze("#" * (dots + 3), f"#@{'.' * dots}#", "#" * (dots + 3))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return buffer.getvalue()


class Author:
    def __init__(self, visitor):
        self.visitor, self.site = visitor, visitor.site

    def upload(self, files):
        sent = [(io.BytesIO(data), name) for name, data in files.items()]
        return self.visitor.post(f"{PAGES}/upload", data={"files": sent}, follow_redirects=True)

    def add(self, text, name="hall.pl"):
        return int(self.upload({name: text.encode()}).request.path.rsplit("/", 1)[1])

    def post(self, path, **form):
        return self.visitor.post(f"{PAGES}/{path}", data=form, follow_redirects=True)

    def ask(self, maze_id, what, **question):
        return self.visitor.post(f"{API}/{maze_id}/{what}", json=question)

    def save(self, maze_id, text, title="Hall"):
        return self.ask(maze_id, "versions", text=text, stories={"en": {"title": title}})

    def page(self, path=""):
        return self.visitor.get(f"{PAGES}/{path}".rstrip("/")).text

    def uploaded(self):
        """The texts of each uploaded maze's versions, by its path."""
        with self.site.session() as db:
            mazes = db.scalars(select(Maze).where(Maze.source_file.is_not(None)))
            return {each.source_file: [v.text for v in each.versions] for each in mazes}
