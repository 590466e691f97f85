"""How marking grows with workers, on PostgreSQL, and what 50,000 students need.

    python benchmarks/workers.py [--jobs JOBS]

Each worker is a `plman worker` that is kept to one core, as if that were its machine. The same
submissions come in through the web server, and are then marked by 1 worker, by 2, and so on.
"""

import math
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import click
from site_rig import SLUG, RunningSite, Student, cpu_seconds, exercises, running_site
from sqlalchemy import func, select, update

from tests.webapp import servers
from tests.webapp.sites import add_member
from webapp.installation import Installation
from webapp.models import Grading, GradingState, utc_now
from webapp.operations.health import live_workers
from webapp.settings import Settings

SUBMISSIONS = 400
PEAK = 50_000 * 10 / 3_000
"""Submissions a second, if they are as busy as 3,000 students who make 10."""
BUSY_SHARE = 0.7


def mark_all(site: RunningSite, workers: int, postgresql: int) -> tuple[float, float, float]:
    """Marks a second, and the CPU seconds that one costs the workers and the database."""
    cores = sorted(os.sched_getaffinity(0))
    started = [
        site.start("worker", "--only", "marking", core=cores[number % len(cores)])
        for number in range(workers)
    ]

    def used() -> tuple[float, float]:
        return sum(cpu_seconds(each.process.pid) for each in started), cpu_seconds(postgresql)

    with site.installation.session() as db:
        site.wait_until(lambda: len(live_workers(db)) == workers)
        before, start = used(), utc_now()
        db.execute(update(Grading).values(state=GradingState.WAITING))
        db.commit()
        waiting = select(func.count()).where(Grading.state == GradingState.WAITING)
        site.wait_until(lambda: not db.scalar(waiting))
        end, after = db.scalars(select(func.max(Grading.finished_at))).one(), used()
    for command in started:
        command.stop()
        site.commands.remove(command)
    assert end
    rate = SUBMISSIONS / (end - start).total_seconds()
    return rate, (after[0] - before[0]) / SUBMISSIONS, (after[1] - before[1]) / SUBMISSIONS


@click.command(help=__doc__)
@click.option("--jobs", type=click.Path(exists=True, path_type=Path))
def main(jobs: Path | None) -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        postgresql = stack.enter_context(servers.postgresql_server())
        redis = stack.enter_context(servers.redis_server())
        settings = Settings(database_url=f"{postgresql.url}/postgres", redis_url=redis.url)
        site = stack.enter_context(running_site(Installation.create(folder, settings)))
        for number in range(SUBMISSIONS):
            add_member(site.installation, SLUG, f"student{number}")
        with site.installation.session() as db:
            students = site.seat(db, exercises(jobs), SUBMISSIONS)

        # First the whole path, at a pace that keeps the queue short.
        web, worker = site.start("serve", "--no-worker"), site.start("worker", "--only", "marking")
        site.wait_until(lambda: students[0].request("/api/health")[0] == 200)
        pids = web.process.pid, postgresql.process.pid
        with ThreadPoolExecutor(2) as pool:
            assert all(pool.map(Student.is_marked_rightly, students[:20]))
            before = [cpu_seconds(pid) for pid in pids]
            assert all(pool.map(Student.is_marked_rightly, students[20:]))
        web_cost, database_cost = (
            (cpu_seconds(pid) - then) / (SUBMISSIONS - 20)
            for pid, then in zip(pids, before, strict=True)
        )
        for command in (web, worker):
            command.stop()
            site.commands.remove(command)

        cores = len(os.sched_getaffinity(0))
        print(f"{cores} cores. Load: {os.getloadavg()[0]:.1f}")
        print("workers  marks/s  worker CPU ms  database CPU ms")
        costs = {}
        for workers in sorted({1, 2, cores, 2 * cores}):
            rate, cost, stored = mark_all(site, workers, postgresql.process.pid)
            costs[workers] = cost
            print(f"{workers:7} {rate:8.1f} {1000 * cost:14.1f} {1000 * stored:16.1f}")

    print(f"\n50,000 students make {PEAK:.0f} a second. With cores {BUSY_SHARE:.0%} busy:")
    for part, each in (("worker", costs[cores]), ("web", web_cost), ("database", database_cost)):
        print(f"{part:9}{1000 * each:6.1f} ms each: {math.ceil(PEAK * each / BUSY_SHARE)} cores")


if __name__ == "__main__":
    main()
