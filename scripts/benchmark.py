"""Drives the real server over HTTP on loopback, in scratch folders, and prints what it measures. Linux only.

python -m scripts.benchmark [--postgres] [--short | TRIAL ...]
"""

import argparse
import resource
import tempfile
from contextlib import ExitStack
from pathlib import Path

from scripts.load import heavy, live, phone, trials
from scripts.load.servers import Postgres, Site

# A trial takes a site that is not yet running, and yields lines to print.
SHORT = {
    "next": phone.next_puzzle,
    "answers": trials.answers,
    "room": trials.room,
    "class-page": heavy.class_page,
    "export": heavy.export,
    "six-exports": heavy.six_exports,
    "add-guest": heavy.add_guest,
    "weight": phone.weight,
    "sign-ins": trials.sign_ins,
    "start": trials.start,
}
TRIALS = SHORT | {"history": heavy.history, "live": live.live_round, "kills": trials.kills, "capacity": trials.capacity}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL and use it in place of SQLite")
    parser.add_argument("--short", action="store_true", help="leave out the trials that take minutes")
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"any of {', '.join(TRIALS)}; by default all")
    arguments = parser.parse_args()
    if unknown := set(arguments.trials) - set(TRIALS):
        parser.error(f"there is no trial called {unknown.pop()}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(16384, most_files), most_files))
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if arguments.postgres else None
        for name in arguments.trials or (SHORT if arguments.short else TRIALS):
            with tempfile.TemporaryDirectory(prefix="dorasite-benchmark-") as folder:
                site = Site(Path(folder) / "data", {"DATABASE_URL": postgres.new_database()} if postgres else {})
                for line in TRIALS[name](site):
                    print(f"[{name}] {line}", flush=True)


if __name__ == "__main__":
    main()
