"""Merges build trees' compile commands for clang-tidy, which would otherwise check a source once for each back end."""

import argparse
import json
from pathlib import Path

# Between them these include all that differs from one back end or processor to the next.
FOR_EVERY_BUILD = ("kernels/backend/quantised.cpp", "kernels/api/dispatch.cpp")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the folder for the merged compile_commands.json")
    parser.add_argument("trees", type=Path, nargs="+")
    options = parser.parse_args()
    commands = [entry for tree in options.trees for entry in json.loads((tree / "compile_commands.json").read_text())]
    commands.sort(key=lambda entry: "avx512" not in entry["command"])
    first = {entry["file"]: entry for entry in reversed(commands)}
    kept = [entry for entry in commands if entry is first[entry["file"]] or entry["file"].endswith(FOR_EVERY_BUILD)]
    options.output.mkdir(parents=True, exist_ok=True)
    (options.output / "compile_commands.json").write_text(json.dumps(kept))


if __name__ == "__main__":
    main()
