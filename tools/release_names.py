"""Lists what a release offers to programs: `python -m tools.release_names VERSION`.

It writes tests/releases/VERSION.names.json, to which the tests hold every later version.
"""

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path

APPS = ("klondike_site", "leaderboard", "game", "accounts")
# These go on importing, but what is in them may change: see docs/interface.md.
NAMES_NOT_OFFERED = ("game.solver.", ".views", ".migrations.", "klondike_site.settings")


def offered(body: list[ast.stmt]) -> Iterator[tuple[str, list[str]]]:
    """Each public name that these statements define, with its parameters if it is a function."""
    for node in body:
        if isinstance(node, ast.FunctionDef):
            parameters = node.args.args + node.args.kwonlyargs
            yield node.name, [each.arg for each in parameters if each.arg not in ("self", "cls")]
        elif isinstance(node, ast.ClassDef):
            yield node.name, []
            methods: list[ast.stmt] = [n for n in node.body if isinstance(n, ast.FunctionDef)]
            yield from ((f"{node.name}.{name}", given) for name, given in offered(methods))
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                if isinstance(target, ast.Name) and target.id == "__all__" and node.value:
                    yield from ((name, []) for name in ast.literal_eval(node.value))
                elif isinstance(target, ast.Name):
                    yield target.id, []


def names_in(root: Path) -> dict[str, dict[str, list[str]]]:
    modules = {}
    for path in sorted(path for app in APPS for path in (root / app).rglob("*.py")):
        module = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        is_offered = not any(part in module for part in NAMES_NOT_OFFERED)
        names = offered(ast.parse(path.read_text()).body) if is_offered else ()
        modules[module] = {name: given for name, given in names if "._" not in f".{name}"}
    return modules


def main(version: str) -> None:
    lines = (f"{json.dumps(m)}: {json.dumps(names)}" for m, names in names_in(Path()).items())
    target = Path(__file__).parents[1] / "tests" / "releases" / f"{version}.names.json"
    target.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
