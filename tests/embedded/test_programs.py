import pytest

from service.embedded.servers.programs import postgres_programs, redis_program
from service.refusals import Invalid, Unavailable


def name_postgres(folder, monkeypatch, version):
    (folder / "postgres").write_text(f"#!/bin/sh\necho 'postgres (PostgreSQL) {version}'\n")
    (folder / "postgres").chmod(0o755)
    monkeypatch.setenv("PITBOOK_SERVER_BIN", str(folder))


def test_data_gets_the_major_version_that_made_it(machine, monkeypatch):
    name_postgres(machine.data, monkeypatch, "15.4 (Debian 15.4-1)")
    assert postgres_programs() == postgres_programs(15) == machine.data
    with pytest.raises(Invalid, match="names PostgreSQL 15, but this data needs 18"):
        postgres_programs(18)


def test_a_postgres_too_old_for_the_schema_is_refused(machine, monkeypatch):
    name_postgres(machine.data, monkeypatch, "14.9")
    with pytest.raises(Invalid, match="needs 15 or later"):
        postgres_programs()


def test_a_mistyped_folder_of_programs_is_not_passed_over(machine, monkeypatch):
    monkeypatch.setenv("PITBOOK_SERVER_BIN", str(machine.data / "typo"))
    with pytest.raises(Invalid, match="holds neither"):
        postgres_programs()


def test_a_failed_install_says_what_to_do_and_is_tried_again(machine, monkeypatch):
    monkeypatch.delenv("PITBOOK_SERVER_BIN", raising=False)
    monkeypatch.setenv("PITBOOK_CACHE", str(machine.data))
    monkeypatch.setenv("PITBOOK_CONDA_CHANNEL", (machine.data / "no-channel").as_uri())
    for _ in range(2):
        with pytest.raises(Unavailable, match=r"Could not install Redis.*PITBOOK_SERVER_BIN"):
            redis_program()
