"""Lets each user play one game at a time: across processes with Redis, and in this one always."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from webapp.repeating import repeating

REDIS_OPTIONS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5, "retry": None}
"""A request must hardly notice that Redis is away."""
_SECONDS_OF_LEASE = 5

log = logging.getLogger(__name__)


class StillPlaying(Exception):
    pass


class GameGuard:
    def __init__(self, redis_url: str) -> None:
        self._playing: dict[int, object] = {}
        self._redis = None
        if redis_url:
            from redis import Redis

            self._redis = Redis.from_url(redis_url, **REDIS_OPTIONS)

    @contextmanager
    def held_by(self, user_id: int) -> Iterator[None]:
        ticket = object()
        if self._playing.setdefault(user_id, ticket) is not ticket:
            raise StillPlaying
        try:
            with self._held_everywhere(user_id):
                yield
        finally:
            del self._playing[user_id]

    @contextmanager
    def _held_everywhere(self, user_id: int) -> Iterator[None]:
        if not self._redis:
            yield
            return
        from redis import RedisError

        lock = self._redis.lock(f"plman:playing:{user_id}", _SECONDS_OF_LEASE, thread_local=False)
        try:
            if not lock.acquire(blocking=False):
                raise StillPlaying
        except RedisError as error:
            log.warning("Redis is away", extra={"cause": error})
        else:
            try:
                with repeating(lock.reacquire, _SECONDS_OF_LEASE / 3):
                    yield
            finally:
                with suppress(RedisError):
                    lock.release()
            return
        yield
