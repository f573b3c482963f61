"""Running a command on a terminal."""

import os
import subprocess
from contextlib import suppress


def shown_by(command, **options):
    """The bytes that the command writes to a terminal."""
    screen, terminal = os.openpty()
    subprocess.run(command, stdout=terminal, stderr=terminal, timeout=120, **options)
    os.close(terminal)
    shown = b""
    # A terminal hands its output on in pieces, and gives an error after the last.
    with suppress(OSError):
        while piece := os.read(screen, 4096):
            shown += piece
    os.close(screen)
    return shown
