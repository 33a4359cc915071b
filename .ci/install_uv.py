"""Install uv into a folder, with nothing but the standard library.

Debian's python3 comes with neither pip nor ensurepip. There, pip is run from the wheel that uv.lock pins.
"""

import hashlib
import importlib.util
import subprocess
import sys
import urllib.request
from pathlib import Path


def locked_pip(folder: Path) -> Path:
    import tomllib

    packages = tomllib.loads(Path("uv.lock").read_text(encoding="utf-8"))["package"]
    wheel = next(package["wheels"][0] for package in packages if package["name"] == "pip")
    with urllib.request.urlopen(wheel["url"], timeout=60) as answer:
        content = answer.read()
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != wheel["hash"]:
        sys.exit("The pip that was downloaded does not match its hash in uv.lock.")
    (folder / "pip.whl").write_bytes(content)
    return folder / "pip.whl" / "pip"


def install_uv(folder: Path) -> int:
    folder.mkdir(exist_ok=True)
    (folder / ".gitignore").write_text("*\n")
    pip = ["-m", "pip"] if importlib.util.find_spec("pip") else [str(locked_pip(folder))]
    return subprocess.call([sys.executable, *pip, "install", "--quiet", "--target", str(folder), "uv"])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Pitbook needs Python 3.11 or later. Name one with `make PYTHON=python3.11 ...`.")
    sys.exit(install_uv(Path(sys.argv[1])))
