"""What every forked server would do first, done once by the process that they are forks of."""

import gc

import app.cli.replay
import app.cli.serve
import app.cli.tunnel.sharing  # noqa: F401
import bench.idle_node  # noqa: F401
from app.web.assets import site

site()
gc.collect()
gc.freeze()
