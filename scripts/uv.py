"""`python -m scripts.uv ARGUMENTS` runs uv, first installing it into .tools/ if the machine has none."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

TOOLS_DIR = Path(__file__).resolve().parent.parent / ".tools"
UV_REQUIREMENT = "uv>=0.14,<0.15"
PIP_URL = (
    "https://files.pythonhosted.org/packages/81/58/267b69da183283de67d6f1567dca30b7725f556a5a96451a096e426097e4/"
    "pip-26.3.1-py3-none-any.whl"
)
PIP_SHA256 = "5a08f47025d7d2502ca1434017098ba9ad26ab253cbfde8065aa4accc0d22afb"


def find_uv() -> str | None:
    own_folders = os.pathsep.join(str(TOOLS_DIR / name) for name in ("bin", "Scripts"))
    return shutil.which("uv") or shutil.which("uv", path=own_folders)


def install_uv() -> None:
    print(f"Installing uv into {TOOLS_DIR}", file=sys.stderr)
    options = ["--quiet", "--disable-pip-version-check", "--upgrade", "--target", str(TOOLS_DIR)]
    subprocess.run([sys.executable, *_pip(), "install", *options, UV_REQUIREMENT], check=True)


def _pip() -> list[str]:
    if importlib.util.find_spec("pip"):
        return ["-m", "pip"]
    # Debian's Python comes without pip or ensurepip, but pip can run straight from its wheel.
    with urllib.request.urlopen(PIP_URL, timeout=60) as reply:
        content = reply.read()
    if hashlib.sha256(content).hexdigest() != PIP_SHA256:
        raise OSError("the download of pip has the wrong checksum")
    TOOLS_DIR.mkdir(exist_ok=True)
    wheel = TOOLS_DIR / "pip.whl"
    wheel.write_bytes(content)
    return [str(wheel / "pip")]


def main() -> int:
    try:
        if not find_uv():
            install_uv()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Couldn't install uv: {error}\nCheck the network, or install it from https://docs.astral.sh/uv/.")
    return subprocess.call([find_uv() or "uv", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
