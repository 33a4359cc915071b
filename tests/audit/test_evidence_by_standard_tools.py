"""The script in the docs, run as it stands there. Pitbook makes the file, and has no part in checking it."""

import re
import shutil
import subprocess

import pytest

from tests.audit import tampering

template, books = tampering.template, tampering.books

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["bash", "awk", "jq", "openssl", "sha256sum"])),
    reason="needs bash, awk, jq, OpenSSL and sha256sum",
)


def test_the_documented_script_passes_a_genuine_file_and_no_other(books, tmp_path, pytestconfig, signing_key_file):
    (script,) = re.findall(r"```bash\n(.*?)```", (pytestconfig.rootpath / "docs/audit.md").read_text(), re.DOTALL)
    path = tmp_path / "evidence.jsonl"
    # The file is then signed by one key, and its seals by another.
    books.environment["PITBOOK_SIGNING_KEY_FILE"] = str(shutil.copy(signing_key_file, tmp_path))
    books.pitbook("keys", "rotate")
    (tmp_path / "pitbook.pub").write_text(books.pitbook("keys", "public").stdout)

    def export():
        books.pitbook("export", "lv", "--from", "2026-06-30", "--to", "2026-06-30", "--output", path)

    def check():
        return subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=120)

    export()
    genuine = check()
    assert (genuine.returncode, genuine.stdout.splitlines()[-1]) == (0, "BAC-1 is sealed up to entry 10")
    both = (tmp_path / "pitbook.pub").read_text()
    (tmp_path / "pitbook.pub").write_text(both[: len(both) // 2])
    assert "Bad signature" in check().stderr
    (tmp_path / "pitbook.pub").write_text(both)
    path.write_text(path.read_text().replace('"net":"475.00"', '"net":"375.00"'))
    assert "edited" in check().stderr

    books.edit(tampering.FIRST_HAND, '"net":"475.00"', '"net":"375.00"')
    export()
    assert "chain is broken" in check().stderr
    books.rechain(tampering.FIRST_HAND)
    export()
    assert "not the sealed one" in check().stderr
