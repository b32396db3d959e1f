"""Writes kernels/tables, or checks that it holds what the generator gives."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from . import cpp
from .piecewise import Piecewise
from .tables import TABLES

FOLDER = Path(__file__).resolve().parents[2] / "kernels" / "tables"


def define(header: str, name: str) -> str:
    return TABLES[header][name].define(name)


def explore(header: str) -> None:
    for name, table in TABLES[header].items():
        for other in table.alternatives() if isinstance(table, Piecewise) else []:
            cost = f"degree {other.degree}, {other.multiplies} multiplies to locate"
            print(f"{name:24} {cost}: {other.best_grid()[0]:.2e}", "(in use)" * (other == table))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.coefficients", description=__doc__)
    parser.add_argument("headers", nargs="*", metavar="HEADER", help=f"any of {', '.join(TABLES)}; all by default")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing, and fail if a header would change")
    mode.add_argument("--explore", action="store_true", help="print the errors of neighbouring degrees and grids")
    options = parser.parse_args()
    headers = options.headers or list(TABLES)
    if unknown := set(headers) - set(TABLES):
        parser.error(f"no header named {', '.join(sorted(unknown))}")
    if options.explore:
        for header in headers:
            explore(header)
        return 0

    with ProcessPoolExecutor() as pool:
        jobs = {header: [pool.submit(define, header, name) for name in TABLES[header]] for header in headers}
        texts = {FOLDER / f"{header}.hpp": cpp.header(job.result() for job in jobs[header]) for header in headers}
    stale = [path for path, text in texts.items() if not path.exists() or path.read_text() != text]
    for path in stale:
        print(f"{path} {'differs from what the generator gives' if options.check else 'written'}")
        if not options.check:
            path.write_text(texts[path])
    return int(options.check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
