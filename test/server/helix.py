"""Presses the manual's keys in Helix, and reads its screen."""

import re
import sys

import pexpect
import pyte

screen = pyte.Screen(200, 40)
stream = pyte.ByteStream(screen)
helix = pexpect.spawn(sys.argv[1], ["scale.cu"], dimensions=(screen.lines, screen.columns))


def press(keys, expected):
    helix.send(keys)
    try:
        while not re.search(expected, "\n".join(screen.display)):
            stream.feed(helix.read_nonblocking(1 << 16, timeout=60))
    except pexpect.ExceptionPexpect:
        sys.exit(f"{keys!r} did not lead to {expected!r}:\n" + "\n".join(screen.display))


press("", "● 2")
press("]d", "writes past the end of 'y'")
press(" a", r"Accept with NOLINT\(out-of-bounds\)")
press("\r", "● 1")
press("]d a", "Fix: ")
press("\r", r"if \(cudaError_t error")
press(":write\r", "written")
helix.send(":quit\r")
helix.expect(pexpect.EOF)
