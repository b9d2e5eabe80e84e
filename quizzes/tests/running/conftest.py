"""Real server processes on loopback. These tests bring their own databases, whatever DATABASE_URL says."""

from importlib.util import find_spec

import pytest

from scripts.load.servers import Postgres, Site, find_program


@pytest.fixture(scope="session")
def postgres(lacking):
    if not (find_program("initdb") and find_spec("psycopg_pool")):
        lacking("no PostgreSQL server, or the `postgres` extra is not installed")
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgres"])
def either_site(request, data):
    if request.param == "sqlite":
        return Site(data)
    return Site(data, {"DATABASE_URL": request.getfixturevalue("postgres").new_database()})
