import os

import pytest

from service.embedded.machine.folders import DataFolder
from service.refusals import Invalid

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root runs the servers as another user")


def test_a_file_in_place_of_the_data_folder_is_refused(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PITBOOK_DATA", str(tmp_path / "file"))
    with pytest.raises(Invalid, match=r"Cannot make the folder .* Set PITBOOK_DATA"):
        DataFolder.from_environment()


@as_root
def test_root_is_told_which_folder_shuts_the_servers_out_and_it_stays_shut(machine, monkeypatch):
    home = machine.data / "home"
    home.mkdir(mode=0o700)
    monkeypatch.setenv("PITBOOK_DATA", str(home / "pitbook"))
    with pytest.raises(Invalid, match=f"may not enter {home}. Set PITBOOK_DATA"):
        DataFolder.from_environment()
    assert home.stat().st_mode & 0o777 == 0o700


@as_root
def test_root_keeps_out_of_the_books_of_an_ordinary_user(machine):
    books = DataFolder(machine.data).books(demo=False)
    books.path.mkdir()
    os.chown(books.path, 4321, 4321)
    with pytest.raises(Invalid, match="another user's"):
        books.create()
