"""A server whose wall clock is off by the seconds in the file `jump`: jumping_clock serve …"""

import sys
import time
from pathlib import Path

from app.cli import main

true_ns = time.time_ns
time.time_ns = lambda: true_ns() + int(Path("jump").read_text() or 0) * 10**9
time.time = lambda: time.time_ns() / 10**9
sys.exit(main())
