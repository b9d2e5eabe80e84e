import os
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from dorasite import environment
from scripts.load.servers import Site


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://mail.example.org", ("mail.example.org", 25, None, None, False, False)),
        ("smtp+tls://me%40x.org:p%25+w@mail.example.org", ("mail.example.org", 587, "me@x.org", "p%+w", True, False)),
        ("smtps://me:007@mail.example.org", ("mail.example.org", 465, "me", "007", False, True)),
        ("smtps://[::1]:2465", ("::1", 2465, None, None, False, True)),
    ],
)
def test_a_mail_address_gives_the_server_and_its_kind_of_tls(monkeypatch, url, expected):
    monkeypatch.setenv("MAIL", url)
    config = environment.mail_server("MAIL")
    names = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    assert tuple(config[f"EMAIL_{name}"] for name in names) == expected


@pytest.mark.parametrize("url", ["consolemail://", "smtp://", "smtp://host:port", "smtp://host:99999"])
def test_a_mail_address_that_would_send_nothing_is_refused(monkeypatch, url):
    monkeypatch.setenv("MAIL", url)
    with pytest.raises(ImproperlyConfigured, match="MAIL must look like"):
        environment.mail_server("MAIL")


@pytest.mark.skipif(not find_spec("psycopg_pool"), reason="the `postgres` extra is not installed")
@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres:///dorasite", {"NAME": "dorasite", "HOST": "", "USER": ""}),
        ("postgresql://me:a%25b%40@db:5433/dora", {"NAME": "dora", "PASSWORD": "a%b@", "HOST": "db", "PORT": 5433}),
        ("postgres:///dora?host=/run/Pg", {"host": "/run/Pg", "NAME": "dora"}),
        ("pgsql://db/dora?sslmode=require", {"sslmode": "require", "connect_timeout": 5}),
    ],
)
def test_a_database_address_is_read_part_by_part(monkeypatch, url, expected):
    monkeypatch.setenv("DB", url)
    config = environment.postgresql("DB")
    assert expected.items() <= (config | config["OPTIONS"]).items()


@pytest.mark.skipif(sys.platform != "linux", reason="the usual place differs by system")
@pytest.mark.parametrize(
    ("variables", "checkout", "expected"),
    [
        ({}, None, "/home/me/.local/share/dorasite"),
        ({"XDG_DATA_HOME": "/xdg"}, None, "/xdg/dorasite"),
        ({"XDG_DATA_HOME": "/xdg", "LOCALAPPDATA": "/local"}, None, "/local/dorasite"),
        ({"XDG_DATA_HOME": "/xdg"}, Path("/clone"), "/clone/data"),
        ({"DATA": "~/club"}, Path("/clone"), "/home/me/club"),
    ],
)
def test_where_the_data_folder_is(monkeypatch, variables, checkout, expected):
    monkeypatch.setattr(os, "environ", {"HOME": "/home/me", **variables})
    assert environment.data_folder("DATA", checkout) == Path(expected)


def test_commands_read_the_environment_file_as_it_is_written(tmp_path):
    file = tmp_path / "dorasite.env"
    file.write_text(
        "# The club\nDORASITE_SECRET_KEY='$a%b #c'\nDORASITE_MAIL=smtp://me:a%25b@h\nDORASITE_CONTACT=file\n"
    )
    show = "from django.conf import settings as s; print(s.SECRET_KEY, s.EMAIL_HOST_PASSWORD, s.CONTACT)"
    site = Site(tmp_path / "data", {"DORASITE_CONTACT": "environment"})
    assert site.manage("--env-file", file, "shell", "-v0", "-c", show).stdout == "$a%b #c a%b environment\n"
    assert "Cannot read the settings" in site.manage("check", "--env-file", tmp_path / "absent", check=False).stderr
