"""A server that searches for no deal of the day until it is asked to, which would blur a measurement."""

import sys

from app.cli import main
from app.live import days

__all__ = ["main"]

days.FIRST_LOOK_SECONDS = 10**9

if __name__ == "__main__":
    sys.exit(main())
