"""What the sandbox's processes say to each other."""

import signal
import socket
import struct

# To the zygote.
FORK = b"F"  # with a socket attached: end the last child, and fork one that serves this socket
GIVE_WAY = b"G"  # then SECONDS: lower the last child's priority, if it has used that much CPU
REAP = b"R"  # end the last child, and reply with its exit code

# A child's first message starts with one of these lines.
CONFINED = "confined"
UNCONFINED = "unconfined"

# Each request starts with the CPU time that it may take before the child is killed.
SECONDS = struct.Struct("!d")

# A child's exit codes. SWI-Prolog aborts, or overflows the C stack, when it cannot get memory.
NO_MEMORY = 3
OUT_OF_MEMORY = {NO_MEMORY, -signal.SIGABRT, -signal.SIGSEGV}
OUT_OF_TIME = {-getattr(signal, "SIGVTALRM", 0)}

LONGEST_MESSAGE = 256 << 20
_LENGTH = struct.Struct("!I")


def send(channel: socket.socket, message: bytes) -> None:
    channel.sendall(_LENGTH.pack(len(message)) + message)


def receive(channel: socket.socket) -> bytes:
    (length,) = _LENGTH.unpack(_receive_exactly(channel, _LENGTH.size))
    if length > LONGEST_MESSAGE:
        raise EOFError
    return _receive_exactly(channel, length)


def _receive_exactly(channel: socket.socket, size: int) -> bytes:
    chunks = []
    while size:
        chunk = channel.recv(min(size, 1 << 20))
        if not chunk:
            raise EOFError
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)
