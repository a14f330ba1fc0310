"""Runs these tests. Start it in a new network namespace, where loopback begins switched off."""

import fcntl
import socket
import struct
import sys
from pathlib import Path

import pytest

SIOCSIFFLAGS, IFF_UP = 0x8914, 1

with socket.socket() as handle:
    fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
sys.exit(pytest.main([str(Path(__file__).parent), *sys.argv[1:]]))
