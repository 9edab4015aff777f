"""An opening runs on a thread of the library, where no Python ever runs."""

import gc
import signal
import subprocess
import sys
import threading

from package import TESTS, TOY, PackageTest

import esidh

# The alarm's handler can only run while the main thread waits in Python, and opening this set takes seconds.
INTERRUPTED = f"""
import os, signal, esidh
def interrupt(number, frame):
    while frame and frame.f_code.co_name != "opened":
        frame = frame.f_back
    if frame and len(os.listdir("/proc/self/task")) > 1:
        signal.setitimer(signal.ITIMER_REAL, 0)
        raise KeyboardInterrupt
signal.signal(signal.SIGALRM, interrupt)
def open_slowly():
    signal.setitimer(signal.ITIMER_REAL, 0.03, 0.03)
    esidh.Context({str(TESTS / "params" / "sets" / "bits_4096.json")!r}, cores=1)
"""


def run(script):
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=600, check=False
    )


class Openings(PackageTest):
    def test_the_collector_only_ever_runs_on_the_callers_thread(self):
        threads = set()
        gc.callbacks.append(lambda phase, info: threads.add(threading.get_ident()))
        self.addCleanup(gc.callbacks.pop)
        self.addCleanup(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(1)
        esidh.Context(TOY, cores=1)
        for p in (10007, 10039, 10067):
            esidh.Torsion(p)
            esidh.isogeny(p, 6, 0, 2)
        self.assertEqual(threads, {threading.get_ident()})

    def test_ctrl_c_ends_an_opening(self):
        done = run(INTERRUPTED + "open_slowly()")
        self.assertEqual(done.returncode, -signal.SIGINT, done.stderr)

    def test_a_process_and_its_child_go_on_and_exit_cleanly_after_that(self):
        after = """if True:
            try:
                open_slowly()
            except KeyboardInterrupt:
                child = os.fork()
                degree = esidh.isogeny(431, 6, 0, 2).degree
                print(degree, os.waitpid(child, 0)[1] if child else 0, flush=True)"""
        done = run(INTERRUPTED + after)
        self.assertEqual((done.returncode, done.stdout), (0, "2 0\n2 0\n"), done.stderr)
