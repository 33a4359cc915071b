"""Install one conda-forge package: `python -m service.embedded.servers.download SPEC PREFIX`.

It is a program of its own so that its umask, its threads and its progress bars stay out of the caller.
"""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(spec: str, prefix: Path) -> None:
    downloads = prefix / "downloads"
    records = await rattler.solve(
        [os.environ.get("PITBOOK_CONDA_CHANNEL") or "conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads / "index", show_progress=True),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=True)


if __name__ == "__main__":
    try:
        asyncio.run(install(sys.argv[1], Path(sys.argv[2])))
    except KeyboardInterrupt:
        sys.exit(1)
    except Exception as error:  # rattler's errors have no base class in common
        sys.exit(" ".join(str(error).split()))
