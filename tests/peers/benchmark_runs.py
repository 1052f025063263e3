"""Starts the programs that benchmark.py compares, and takes their times and their memory."""

import contextlib
import itertools
import json
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Timing:
    seconds: list[float]
    peak: int  # Bytes, of the main process.

    @property
    def median(self):
        return statistics.median(self.seconds)

    def __str__(self):
        spread = f"{min(self.seconds):.3g} to {max(self.seconds):.3g}"
        return f"{self.median:.3g} s ({spread}), {self.peak / 1e6:.0f} MB"


def quickest(timings):
    return min(timings, key=lambda timing: timing.median)


def peak_of(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return 1024 * sum(map(int, re.findall(r"VmHWM:\s*(\d+)", status)))


def steps_of(command, pattern, steps, seconds):
    """The times between a trainer's lines of progress, after two that warm up."""
    with subprocess.Popen(
        command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True
    ) as process:
        times, said = [], []
        for line in process.stdout:
            said.append(line)
            if re.search(pattern, line):
                times.append(time.perf_counter())
            if len(times) >= steps + 2 and times[-1] - times[1] >= seconds:
                peak = peak_of(process)
                os.killpg(process.pid, signal.SIGKILL)
                return Timing([b - a for a, b in itertools.pairwise(times[1:])], peak)
    sys.exit("".join(said[-30:]))


def finished(command):
    """What the command printed, and its peak bytes."""
    with tempfile.TemporaryFile("w+") as printed, tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(command, stdout=printed, stderr=errors)
        peak = 0
        # The system's own figure for a child begins at its parent's.
        while process.poll() is None:
            peak = max(peak, peak_of(process))
            time.sleep(0.05)
        printed.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            sys.exit(printed.read() + errors.read())
        return printed.read(), peak


def printed_times(*command):
    printed, peak = finished(command)
    return Timing(json.loads(printed.splitlines()[-1]), peak)


@contextlib.contextmanager
def one_core_busy():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as process:
        try:
            yield
        finally:
            process.kill()
