"""Time ratesym and its peers in one run, and print the table of docs/performance.md.

    python benchmarks/speed.py [--count 150] [--seed 1] [--course FOLDER] [--acceptance FOLDER]

A course is lecture notes with a `main.tex`. An acceptance suite has cases with its own `score.py` and `peers.py`.
Our times include reading the LaTeX and checking the proof. Imports are off the clock, except for whole processes.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import peers
import problems
from pylatexenc.latexwalker import LatexWalker
from suite import acceptance
from timing import WARM_UP, Row, compared, ms, run, time_each, timed

import ratesym

type Problems = list[problems.Problem]


def with_ratesym(problem: problems.Problem) -> bool:
    if problem.verb == "prove":
        return ratesym.prove(problem.latex).status != "unknown"
    try:
        return getattr(ratesym, problem.verb)(problem.latex, "x").bound is not None
    except ratesym.Unsolved:
        return False


def drawn(draw: Callable[[random.Random], problems.Problem], count: int, seed: int) -> Problems:
    rng = random.Random(seed)
    return list(dict.fromkeys(draw(rng) for _ in range(count + WARM_UP)))


def generated(claims: Problems, held_out: Problems, rates: Problems) -> Iterator[Row]:
    kinds = (
        ("Generated claims", claims, {"z3": peers.with_z3, "z3 in one context": peers.with_shared_z3}),
        ("Held-out claims", held_out, {"z3": peers.with_z3}),
        ("Generated rates", rates, {"SymPy": peers.with_sympy}),
    )
    for title, cases, tools in kinds:
        ours, *others = time_each([with_ratesym, *tools.values()], cases)
        for peer, theirs in zip(tools, others, strict=True):
            yield from compared(title, peer, ours, theirs)


def course(folder: Path) -> Iterator[Row]:
    texts = [path.read_text(encoding="utf-8") for path in folder.glob("*.tex")]
    start = time.perf_counter()
    for text in texts:
        LatexWalker(text).get_latex_nodes()
    parsing = time.perf_counter() - start
    seconds, usage = checking(folder / "main.tex")
    yield "`ratesym check` on a course", usage, f"pylatexenc parses it in {parsing:.2f} s", seconds / parsing


def checking(document: Path) -> tuple[float, str]:
    """The seconds that `ratesym check` takes, and those with its memory as text."""
    # A child starts with its parent's peak of memory, so a small process stands in between.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, sys.executable, "-m", "ratesym", "check", str(document)]
    start = time.perf_counter()
    kilobytes = int(subprocess.check_output(command))
    seconds = time.perf_counter() - start
    return seconds, f"{seconds:.1f} s, {kilobytes / 1024:.0f} MB"


def processes() -> Iterator[Row]:
    solve = ["-m", "ratesym", "solve", r"\delta \le c\sqrt{\delta/n} + 1/n", "--for", r"\delta"]
    commands = {
        "`ratesym solve`, whole process": solve,
        "`ratesym prove`, whole process": ["-m", "ratesym", "prove", r"n\log(1 + t/n) \le t"],
        "`ratesym --help`": ["-m", "ratesym", "--help"],
    }
    for title, command in commands.items():
        pairs = [(run(command), run(["-c", "import sympy"])) for _ in range(9)]
        mine, its = map(statistics.median, zip(*pairs, strict=True))
        yield title, ms(mine), f"`import sympy` {ms(its)}", mine / its


def scaling(scratch: Path) -> Iterator[Row]:
    def prove(claim: tuple[str, str]) -> bool:
        return ratesym.prove(claim[0], assume=claim[1] or ()).status != "unknown"

    def bound(problem: tuple[str, str]) -> bool:
        return getattr(ratesym, problem[0])(problem[1], "x").bound is not None

    def seconds[T](tool: Callable[[T], bool], problem: T) -> float:
        best, answered = min(timed(tool, problem) for _ in range(5))
        assert answered, problem
        return best

    for title, tool, draw in ("Claims", prove, problems.long_claims), ("Rates", bound, problems.long_rates):
        for terms in 5, 10:
            pairs = [(seconds(tool, a), seconds(tool, b)) for a, b in zip(draw(terms), draw(10 * terms), strict=True)]
            small, large = max(pairs, key=lambda pair: pair[1] / pair[0])
            work = f"{title} of {10 * terms} terms: the worst of {len(pairs)} shapes"
            yield work, ms(large), f"{terms} terms {ms(small)}", large / small
    few, many = (seconds(bound, ("minimize", problems.distinct_powers(terms))) for terms in (4, 40))
    yield "`minimize` on 40 distinct powers", ms(many), f"4 powers {ms(few)}", many / few
    usage = []
    for pages in (20, 200):
        (scratch / "notes.tex").write_text(problems.document(pages), encoding="utf-8")
        usage.append(checking(scratch / "notes.tex"))
    (small, small_usage), (large, large_usage) = usage
    yield "A document of 200 pages", large_usage, f"20 pages {small_usage}", large / small
    tests = run(
        ["-m", "pytest", "--ratesym", "-p", "no:cacheprovider", "--rootdir", str(scratch), str(scratch / "notes.tex")]
    )
    yield "`pytest --ratesym` on those 200 pages", f"{tests:.1f} s", f"`ratesym check` {large:.1f} s", tests / large


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=150, help="generated problems of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--acceptance", type=Path, metavar="FOLDER")
    parser.add_argument("--course", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    print("| Work | ratesym | Beside it | Ratio |\n|---|---|---|---|")
    draws = problems.claim, problems.held_out_claim, problems.rate
    claims, held_out, rates = (drawn(draw, options.count, options.seed) for draw in draws)
    with tempfile.TemporaryDirectory() as scratch:
        parts = [processes(), generated(claims, held_out, rates), scaling(Path(scratch))]
        if options.course:
            parts.append(course(options.course))
        if options.acceptance:
            parts.append(acceptance(options.acceptance, claims, Path(scratch)))
        for work, ours, theirs, ratio in (row for part in parts for row in part):
            print(f"| {work} | {ours} | {theirs} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
