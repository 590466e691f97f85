"""Times Try in a real browser, from the click until the game is drawn, on a real `plman demo`.

    python benchmarks/try_latency.py

Each designed maze of stages 0 to 4 is tried with its reference controller, which wins, and with
one that stands still, which often lasts to the move limit. Chromium must be on PATH.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from sqlalchemy import select

from webapp.installation import Installation
from webapp.models import Assignment, Maze, Member

SOLUTIONS = Path(__file__).parents[1] / "tests" / "solutions"
_TIME_A_TRY = """async (source) => {
    ace.edit("editor").setValue(source);
    const button = document.getElementById("try");
    const start = performance.now();
    button.click();
    await new Promise((done) => new MutationObserver(done).observe(button, {attributes: true}));
    await new Promise(requestAnimationFrame);
    if (!document.getElementById("playing").textContent.startsWith("Practice")) throw "No game";
    return performance.now() - start;
}"""


def open_each_maze(page: Page, folder: str) -> Iterator[Maze]:
    with Installation(folder).session() as db:
        student = db.scalars(select(Member).order_by(Member.id).limit(1)).one()
        for maze in db.scalars(select(Maze)).all():
            dealt = Assignment(
                member=student,
                stage=maze.stage,
                slot=maze.id,
                difficulty=maze.difficulty,
                version=maze.versions[-1],
            )
            db.add(dealt)
            db.commit()
            page.goto(f"/mazes/{dealt.id}")
            page.wait_for_selector("#playing:not(:empty)")
            yield maze


def measure(folder: str, address: str, password: str) -> dict[int, list[float]]:
    times = defaultdict(list)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=address, locale="en")
        page.goto("/login")
        page.fill("[name=login]", "student")
        page.fill("[name=password]", password)
        page.press("[name=password]", "Enter")
        page.wait_for_url("**/courses/*")
        for maze in open_each_maze(page, folder):
            reference = (SOLUTIONS / f"{maze.name}.pl").read_text(encoding="utf-8")
            for source in (reference, "do(move(none))."):
                times[maze.stage].append(page.evaluate(_TIME_A_TRY, source))
                page.press("#board", "Home")
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "plman", "demo", "--port", "0", "--data", folder]
        command += ["--students", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
            try:
                printed = "".join(takewhile(lambda line: "Ctrl-C" not in line, demo.stdout or ()))
                address, password = re.findall(r"http://\S+|(?<=password: )\S+", printed)[:2]
                times = measure(folder, address, password)
            finally:
                demo.terminate()
    print("| Stage | Tries | Median | Slowest |\n|---|---|---|---|")
    for stage, each in sorted(times.items()):
        print(f"| {stage} | {len(each)} | {statistics.median(each):.0f} ms | {max(each):.0f} ms |")
    print(f"\n{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
