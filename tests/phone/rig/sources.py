"""Games that live in other people's repositories. Their files are never stored here."""

import io
import os
import subprocess
import tempfile
from pathlib import Path

from . import HOME, RigError


def clones() -> Path:
    """The folder that holds each clone as OWNER+NAME/repo."""
    return Path(os.environ.get("MIRROR") or HOME / "clones")


def checkout(repo: str, commit: str) -> Path:
    """The files of that commit, unpacked once. Large files that the clone lacks are left out."""
    name = repo.replace("/", "+")
    tree = HOME / "repos" / f"{name}@{commit}"
    if not tree.is_dir():
        git = ["git", "-C", str(clones() / name / "repo")]
        listing = subprocess.run([*git, "ls-tree", "-rz", commit], capture_output=True)
        if listing.returncode:
            raise RigError(f"no clone of {repo} with commit {commit[:8]} in {clones()}")
        tree.parent.mkdir(parents=True, exist_ok=True)
        unpacked = Path(tempfile.mkdtemp(dir=tree.parent))
        entries = (entry.split(b"\t", 1) for entry in listing.stdout.split(b"\0") if entry.startswith(b"100"))
        paths = {os.fsdecode(path): head.split()[2] for head, path in entries}
        asked = b"".join(blob + b"\n" for blob in paths.values())
        blobs = io.BytesIO(subprocess.run([*git, "cat-file", "--batch"], input=asked, capture_output=True).stdout)
        for path in paths:
            if len(head := blobs.readline().split()) == 3:
                content = blobs.read(int(head[2]) + 1)[:-1]
                if ".." not in Path(path).parts:
                    (unpacked / path).parent.mkdir(parents=True, exist_ok=True)
                    (unpacked / path).write_bytes(content)
        unpacked.rename(tree)
    return tree
