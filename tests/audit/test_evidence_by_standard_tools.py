"""The script in the docs, run as it stands there. Pitbook makes the file, and has no part in checking it."""

import re
import shutil
import subprocess

import pytest

from tests.audit import tampering

template, books = tampering.template, tampering.books

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["bash", "jq", "openssl", "sha256sum"])), reason="needs bash, jq, OpenSSL and sha256sum"
)


def test_the_documented_script_passes_a_genuine_file_and_no_other(books, tmp_path, pytestconfig):
    (script,) = re.findall(r"```bash\n(.*?)```", (pytestconfig.rootpath / "docs/audit.md").read_text(), re.DOTALL)
    path = tmp_path / "evidence.jsonl"
    (tmp_path / "pitbook.pub").write_text(books.pitbook("keys", "public").stdout)

    def export():
        books.pitbook("export", "lv", "--from", "2026-06-30", "--to", "2026-06-30", "--output", path)

    def check():
        return subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=120)

    export()
    genuine = check()
    assert (genuine.returncode, genuine.stdout.splitlines()[-1]) == (0, "BAC-1 is sealed up to entry 10")
    path.write_text(path.read_text().replace('"net":"475.00"', '"net":"375.00"'))
    assert "edited" in check().stderr

    books.edit(tampering.FIRST_HAND, '"net":"475.00"', '"net":"375.00"')
    export()
    assert "chain is broken" in check().stderr
    books.rechain(tampering.FIRST_HAND)
    export()
    assert "not the sealed one" in check().stderr
