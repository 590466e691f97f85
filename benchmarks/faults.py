"""Breaks a real site under load, and checks that each acknowledged submission has one right mark.

    python benchmarks/faults.py [--cluster] [--kills 100]

Workers, games, sandboxes, the web process and the whole server are killed at random. Between the
kills, a single machine has its disk filled: a file size limit makes every write of the site's
processes fail. A cluster (PostgreSQL, Redis and two workers) has both servers crashed and restarted
instead. It exits with 1 if anything is lost, doubled, wrong or needlessly refused.
"""

import resource
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from threading import Event

import click
from site_rig import (
    SLUG,
    RunningSite,
    Student,
    children,
    command_line,
    exercises,
    family,
    kill,
    running_site,
    status_of,
)
from sqlalchemy import func, select

from tests.webapp import servers
from tests.webapp.sites import add_member
from webapp.installation import Installation
from webapp.models import Grading, GradingState, Submission, utc_now
from webapp.settings import Settings

STUDENTS = 60
SENDERS = 4
SECONDS_BETWEEN_SENDS = 0.4
VICTIMS = ("worker", "game", "web", "game", "worker", "server", "game", "sandbox", "web", "worker")


class Crowd:
    """Students who keep handing in, and who send the same code again until it is acknowledged."""

    def __init__(self, students: list[Student]) -> None:
        self.students, self.done = students, Event()
        self.acknowledged: dict[int, tuple[str, int]] = {}
        self.refusals = 0

    def send(self, first: int) -> None:
        while not self.done.is_set():
            for student in self.students[first::SENDERS]:
                source = student.new_source()
                while not (status := student.hand_in(source)):
                    self.refusals += 1
                    if self.done.wait(SECONDS_BETWEEN_SENDS):
                        return
                self.acknowledged[int(status["url"].rpartition("/")[2])] = (
                    source,
                    student.exercise.mark,
                )
                if self.done.wait(SECONDS_BETWEEN_SENDS):
                    return

    def wait_for(self, site: RunningSite, more: int) -> None:
        goal = len(self.acknowledged) + more
        site.wait_until(lambda: len(self.acknowledged) >= goal)


def wait_for_a_mark(site: RunningSite) -> None:
    """So that the next kill finds a worker at work, and not still starting."""
    marked = select(func.count()).where(Grading.finished_at > utc_now())
    with site.installation.session() as db:
        site.wait_until(lambda: db.scalar(marked))


def strike(site: RunningSite, victim: str, rng: Random) -> bool:
    """Whether there was such a process. Only those under the site's own commands are looked at."""
    if victim == "server":
        site.commands[0].kill()
        site.commands[0].start()
        return True
    parts = [pid for command in site.commands for pid in children(command.process.pid)]
    workers = [pid for pid in parts if "quick" in command_line(pid)]
    sandboxes = [pid for worker in workers for pid in children(worker)]
    games = [pid for sandbox in sandboxes for pid in children(sandbox)]
    found = {
        "worker": workers,
        "sandbox": sandboxes,
        "game": [pid for pid in games if status_of(pid)[:1] == ["R"]],
        "web": [pid for part in parts if "web" in command_line(part) for pid in children(part)],
    }[victim]
    if found:
        kill(rng.choice(found))
    return bool(found)


def fill_disk(site: RunningSite, crowd: Crowd) -> None:
    def limit(size: int) -> None:
        for pid in family(site.commands[0].process.pid):
            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit(0)
    goal = crowd.refusals + 10 * SENDERS
    site.wait_until(lambda: crowd.refusals >= goal)
    limit(resource.RLIM_INFINITY)


def restart_redis(site: RunningSite, crowd: Crowd, redis: servers.Server) -> None:
    crowd.wait_for(site, 3 * SENDERS)
    refusals = crowd.refusals
    redis.stop()
    crowd.wait_for(site, 5 * SENDERS)
    redis.start()
    crowd.wait_for(site, 3 * SENDERS)
    if crowd.refusals != refusals:
        raise SystemExit("Submissions were refused because Redis was away.")


def restart_postgresql(postgresql: servers.Server) -> None:
    postgresql.stop()
    time.sleep(2)
    postgresql.start()


def count_faults(site: RunningSite, crowd: Crowd) -> Counter[str]:
    with site.installation.session() as db:
        waiting = select(func.count()).where(Grading.state == GradingState.WAITING)
        site.wait_until(lambda: not db.scalar(waiting))
        stored = select(Submission.id, Submission.source, Grading.mark).outerjoin(Grading)
        rows = db.execute(stored).all()
        stops = db.execute(select(func.sum(Grading.stops), func.max(Grading.stops))).one()
    print(f"{len(crowd.acknowledged)} acknowledged, and {crowd.refusals} sends had to be repeated")
    print(f"{stops[0]} markings were cut short, and one of them {stops[1]} times")
    found = {id: (source, mark) for id, source, mark in rows}
    return Counter(
        lost=len(crowd.acknowledged.keys() - found.keys()),
        wrong=sum(found.get(id, right) != right for id, right in crowd.acknowledged.items()),
        unmarked=sum(mark is None for _, _, mark in rows),
        doubled=len(rows) - len({source for _, source, _ in rows}),
    )


@click.command(help=__doc__)
@click.option("--cluster", is_flag=True)
@click.option("--kills", default=100)
@click.option("--last-stage", default=4)
@click.option("--seed", default=1)
def main(cluster: bool, kills: int, last_stage: int, seed: int) -> None:
    rng, started = Random(seed), time.monotonic()
    with ExitStack() as stack:
        folder, settings = Path(stack.enter_context(tempfile.TemporaryDirectory())), Settings()
        if cluster:
            postgresql = stack.enter_context(servers.postgresql_server())
            redis = stack.enter_context(servers.redis_server())
            settings = Settings(database_url=f"{postgresql.url}/postgres", redis_url=redis.url)
        site = stack.enter_context(running_site(Installation.create(folder, settings)))
        for number in range(STUDENTS):
            add_member(site.installation, SLUG, f"student{number}")
        with site.installation.session() as db:
            crowd = Crowd(site.seat(db, exercises(last_stage=last_stage), STUDENTS))
        site.start("serve", "--no-worker" if cluster else "--worker")
        for _ in range(2 if cluster else 0):
            site.start("worker")

        pool = stack.enter_context(ThreadPoolExecutor(SENDERS))
        stack.callback(crowd.done.set)
        senders = [pool.submit(crowd.send, first) for first in range(SENDERS)]
        crowd.wait_for(site, SENDERS)
        if cluster:
            restart_redis(site, crowd, redis)
        victims = [VICTIMS[number % len(VICTIMS)] for number in range(kills)]
        rng.shuffle(victims)
        for number, victim in enumerate(victims):
            time.sleep(rng.uniform(0, 0.5))
            site.wait_until(lambda: strike(site, victim, rng))  # noqa: B023
            crowd.wait_for(site, SENDERS)
            wait_for_a_mark(site)
            if number % 30 == 3:
                restart_postgresql(postgresql) if cluster else fill_disk(site, crowd)
                crowd.wait_for(site, SENDERS)
        crowd.done.set()
        for sender in senders:
            sender.result()
        print("Killed:", ", ".join(f"{who} {n}" for who, n in sorted(Counter(victims).items())))
        faults = count_faults(site, crowd)
    print(", ".join(f"{n} {kind}" for kind, n in faults.items()))
    print(f"It took {time.monotonic() - started:.0f} s")
    raise SystemExit(bool(faults.total()))


if __name__ == "__main__":
    main()
