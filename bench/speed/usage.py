"""Runs its arguments as a command, and prints the seconds and the peak bytes of memory.

It is a process of its own because a child's peak starts from its parent's size.
"""

import resource
import subprocess
import sys
import time

began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
