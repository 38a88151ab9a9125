"""Another commit's product, laid out so that today's benchmarks run on it."""

import subprocess
import tempfile
from pathlib import Path
from shutil import rmtree

CHECKOUT = Path(__file__).parents[2]
TODAYS = ("benchmarks", "tools")


class UnknownCommit(Exception):
    pass


def export(commit: str, cache: Path) -> Path:
    """The commit's tree, with links to today's benchmarks and tools in place of its own.

    It is kept, so that its solver is compiled once. Its tests stay, as their made-up data fits its
    tables.
    """
    git = ["git", "-C", str(CHECKOUT)]
    named = subprocess.run(
        [*git, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{commit}^{{commit}}"],
        stdout=subprocess.PIPE,
        text=True,
        check=False,
    )
    if named.returncode:
        raise UnknownCommit(f"{commit!r} is not a commit of this repository.")
    tree = cache / named.stdout.strip()
    if not tree.exists():
        cache.mkdir(parents=True, exist_ok=True)
        unfinished = Path(tempfile.mkdtemp(dir=cache))
        archive = subprocess.check_output([*git, "archive", tree.name])
        subprocess.run(["tar", "-x", "-C", unfinished], input=archive, check=True)
        for name in TODAYS:
            rmtree(unfinished / name, ignore_errors=True)
            (unfinished / name).symlink_to(CHECKOUT / name)
        unfinished.rename(tree)
    return tree
