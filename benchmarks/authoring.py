"""Times the pages and requests of adding a maze: python benchmarks/authoring.py [COURSE.zip]"""

import io
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sqlalchemy import select
from werkzeug.test import TestResponse

from plman.mazes.convert import LARGEST_SIDE, program_for
from webapp.app import create_app
from webapp.authoring.uploads import MOST_MAZES
from webapp.authoring.versions import BLANK_MAZE
from webapp.demo import SLUG, prepare_demo
from webapp.installation import Installation
from webapp.models import User

PAGES, API = f"/courses/{SLUG}/staff/mazes", f"/api/courses/{SLUG}/mazes/1"


def zipped(files: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return buffer.getvalue()


def largest_maze() -> str:
    inner = LARGEST_SIDE - 2
    rows = [f"#@{'.' * (inner - 1)}#", *[f"#{'.' * inner}#"] * (inner - 1)]
    return program_for("\n".join(["#" * LARGEST_SIDE, *rows, "#" * LARGEST_SIDE]))


def report(name: str, request: Callable[[], TestResponse], repeats: int = 5) -> None:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        assert request().status_code in (200, 302), name
        times.append(time.perf_counter() - start)
    print(f"| {name} | {1000 * sorted(times)[repeats // 2]:.0f} |")


def measure(folder: str) -> None:
    with Installation.create(folder).session() as db:
        prepare_demo(db)
        teacher = db.scalars(select(User).filter_by(login="teacher")).one().get_id()
    client = create_app(folder).test_client()
    with client.session_transaction() as cookie:
        cookie["_user_id"] = teacher
    client.environ_base["HTTP_X_CSRFTOKEN"] = client.get("/api/csrf-token").get_json()["token"]

    def upload(name: str, data: bytes) -> None:
        form = {"files": (io.BytesIO(data), "course.zip")}
        report(name, partial(client.post, f"{PAGES}/upload", data=form), repeats=1)

    print("| Request | Milliseconds |\n|---|---|")
    for size, text in (("15 by 8", BLANK_MAZE), ("200 by 200", largest_maze())):
        question = {"text": text, "tool": "wall", "cells": [[3, 3]], "stage": 1}
        for name, route in (("A stroke", "draw"), ("Its preview", "steer"), ("Its check", "check")):
            report(f"{name}, {size}", partial(client.post, f"{API}/{route}", json=question))
    for path in sys.argv[1:]:
        upload(f"Uploading {Path(path).name}", Path(path).read_bytes())
    many = {f"{number}.pl": f"% {number}\n{BLANK_MAZE}" for number in range(MOST_MAZES)}
    upload(f"Uploading {MOST_MAZES} mazes", zipped(many))
    report("The list, after that", partial(client.get, PAGES))
    report("A maze's page, after that", partial(client.get, f"{PAGES}/1"))
    bomb = dict.fromkeys((f"{number}.pl" for number in range(100)), " " * (10 << 20))
    upload("Refusing a zip of 1,000 MiB", zipped(bomb))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure(folder)
