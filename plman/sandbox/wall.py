"""The second wall: a process that can compute, and talk on the socket that it has, and no more."""

import errno
import os
import resource
from pathlib import Path

import pyseccomp

EXTRA_MEMORY = 512 << 20

_ALLOWED_CALLS = (
    *("read", "write", "recvfrom", "sendto"),
    *("brk", "madvise", "mmap", "mprotect", "mremap", "munmap"),
    *("rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "setitimer"),
    *("clock_gettime", "getrusage", "gettimeofday", "times"),
    *("futex", "getpid", "gettid", "sched_yield", "restart_syscall", "exit", "exit_group"),
)
_READING_CALLS = (
    *("access", "faccessat", "faccessat2", "fstat", "newfstatat", "stat", "statx"),
    *("readlink", "readlinkat", "getcwd", "getdents64", "lseek", "pread64", "close"),
)
_WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


def call_filter(*extra_calls: str, reads_files: bool = False) -> pyseccomp.SyscallFilter:
    """A filter that reads files cannot tell one from another: Landlock has to limit those."""
    # Any other call fails rather than kills: C libraries probe for files that they can spare.
    calls = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    for call in (*_ALLOWED_CALLS, *extra_calls, *(_READING_CALLS if reads_files else ())):
        calls.add_rule(pyseccomp.ALLOW, call)
    if reads_files:
        read_only = pyseccomp.Arg(2, pyseccomp.MASKED_EQ, _WRITING_FLAGS, 0)
        calls.add_rule(pyseccomp.ALLOW, "openat", read_only)
    return calls


class Wall:
    """Prepared once, and raised in each forked child."""

    def __init__(self, extra_memory: int = EXTRA_MEMORY, *, reads_files: bool = False) -> None:
        self._filter = call_filter(reads_files=reads_files)
        self._null = os.open(os.devnull, os.O_RDWR)
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        self._memory = pages * resource.getpagesize() + extra_memory

    def raise_around(self, *kept: int) -> None:
        """Confine this process for good, closing every file descriptor but the kept ones."""
        for standard in {0, 1, 2}.difference(kept):
            os.dup2(self._null, standard)
        first = 3
        for descriptor in (*sorted(kept), os.sysconf("SC_OPEN_MAX")):
            if descriptor >= first:
                os.closerange(first, descriptor)
                first = descriptor + 1
        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        memory = self._memory if hard == resource.RLIM_INFINITY else min(self._memory, hard)
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        self._filter.load()
        try:
            os.pipe()
        except PermissionError:
            return
        raise OSError("the system call filter has no effect")
