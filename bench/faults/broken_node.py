"""A server whose compare-and-set does not compare, to show that the checks can fail."""

import sys
from unittest.mock import patch

from app.cli import main
from app.store.redis.scripts import SWAP, Script

if __name__ == "__main__":
    broken = Script(SWAP.source.replace("~= expected then", "== 'never' then"))
    with patch("app.store.redis.store.SWAP", broken):
        sys.exit(main())
