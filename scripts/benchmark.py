"""Drives real servers over HTTP on loopback, in scratch folders, and prints what it measures. Linux only.

python -m scripts.benchmark [--postgres] [TRIAL ...]
"""

import argparse
import resource
import tempfile
from contextlib import ExitStack
from pathlib import Path

from scripts.load import live, phone, trials
from scripts.load.servers import Postgres, Site

# A trial takes a site that is not yet running, and returns a line to print. See docs/performance.md.
SPEED = {
    "next": phone.next_puzzle,
    "weight": phone.weight,
    "answers": trials.answers,
    "room": trials.room,
    "public": trials.public,
    "live": live.live_round,
    "six-exports": trials.six_exports,
}
TRIALS = SPEED | {"kills": trials.kills}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="use PostgreSQL in every trial, as `public` does")
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"{', '.join(TRIALS)}; by default all but kills")
    arguments = parser.parse_args()
    if unknown := set(arguments.trials) - set(TRIALS):
        parser.error(f"there is no trial called {unknown.pop()}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(16384, most_files), most_files))
    for name in arguments.trials or SPEED:
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="dorasite-benchmark-"))
            site = Site(Path(folder) / "data")
            if arguments.postgres or name == "public":
                site.settings = {"DATABASE_URL": stack.enter_context(Postgres()).new_database()}
            print(f"[{name}] {TRIALS[name](site)}", flush=True)


if __name__ == "__main__":
    main()
