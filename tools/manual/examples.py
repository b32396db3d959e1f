#!/usr/bin/env python3
"""Compiles and runs the C and C++ examples in README.md and docs/, given the options that find ogee.

An example with a main function is a program. The rest of a page's examples in one language run in order, each
seeing the variables of given.h and of those before it. A line `<!-- not compiled: REASON -->` exempts the next one.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMPILERS = {"c": ["cc", "-std=c99", "-xc"], "cpp": ["c++", "-std=c++20", "-xc++"]}
WARNINGS = ["-Wall", "-Wextra", "-Werror", "-Wno-unused", "-Wno-missing-field-initializers"]
EXAMPLE = re.compile(r"^(<!-- not compiled: .+ -->\n+)?```(c|cpp|c\+\+)\n((?s:.*?))^```$", re.MULTILINE)
INCLUDE = re.compile(r"^#include.*$", re.MULTILINE)


def status_checks() -> str:
    """Macros that stop a C fragment at a refused call. Fragments leave statuses unchecked, to stay short."""
    header = subprocess.check_output(["cc", "-E", "-Iinclude", "include/ogee/ogee.h"], cwd=ROOT, text=True)
    names = re.findall(r"\bogee_status\s+(ogee_\w+)\s*\(", header)
    return "".join(f"#define {name}(...) accepted({name}(__VA_ARGS__), __FILE__, __LINE__)\n" for name in names)


def programs(page: Path, checks: str) -> Iterator[tuple[str, str]]:
    """The language and source of each program that a page's examples make."""
    text = page.read_text(encoding="utf-8")
    fragments: dict[str, list[str]] = {}
    for example in EXAMPLE.finditer(text):
        exempt, language, code = example.groups()
        language = language.replace("++", "pp")
        line = text.count("\n", 0, example.start(3)) + 1
        located = f'#line {line} "{page.name}"\n{code}'
        if exempt:
            continue
        if re.search(r"\bmain\(", code):
            yield language, located
        else:
            fragments.setdefault(language, []).append(located)
    for language, parts in fragments.items():
        body = "".join("{\n" + part for part in parts) + "}" * len(parts)
        head = "\n".join(['#include "given.h"', *INCLUDE.findall(body), checks])
        yield language, f"{head}int main(void) {{\nGIVEN\n{INCLUDE.sub('', body)}}}\n"


def main(options: list[str]) -> int:
    checks = status_checks()
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        program = f"{folder}/example"
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
            for language, source in programs(page, checks):
                build = [*COMPILERS[language], *WARNINGS, f"-I{ROOT}/tools/manual", "-fopenmp", "-", "-xnone"]
                passed = (
                    subprocess.run([*build, "-o", program, *options], input=source, text=True).returncode == 0
                    and subprocess.run([program], cwd=folder, stdout=subprocess.DEVNULL).returncode == 0
                )
                print(f"{page.relative_to(ROOT)} ({language}): {'ok' if passed else 'FAIL'}", flush=True)
                failures += not passed
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
