"""The rows that come from an acceptance suite, which has cases with its own `score.py` and `peers.py`."""

import json
import runpy
from collections.abc import Callable, Iterator
from pathlib import Path

import peers
import problems
import z3
from timing import LIMIT, WARM_UP, Row, compared, run, time_each

import ratesym

# By the name of a claim: its arguments for ratesym, and the suite's attempts with z3. Workers inherit it.
_CLAIMS: dict[str, tuple[str, dict[str, list[str]], list[Callable[[], dict[str, str] | None]]]] = {}


def as_suite_case(number: int, claim: problems.Problem, truth: bool) -> str:
    """A line of the suite's claims.jsonl."""
    ranges = {symbol.name: "(0,oo)" for symbol in (claim.left + claim.right).free_symbols}
    case = {"id": str(number), "tex": claim.latex, "assume": [], "vars": ranges, "constants": [], "witness": None}
    sides = {"py_lhs": str(claim.left), "rel": "<=", "py_rhs": str(claim.right), "py_assume": []}
    return json.dumps(case | sides | {"topic": "generated", "truth": truth})


def acceptance(folder: Path, claims: list[problems.Problem], scratch: Path) -> Iterator[Row]:
    answers = ((claim, peers.ask_z3(claim, z3.Context(timeout=1000 * LIMIT))) for claim in claims[WARM_UP:])
    labelled = [(claim, answer == z3.unsat) for claim, answer in answers if answer != z3.unknown]
    (scratch / "claims.jsonl").write_text("\n".join(as_suite_case(at, *case) for at, case in enumerate(labelled)))
    kinds = (
        ("Generated claims, by the suite's scripts", scratch, ["claims"], "z3"),
        ("Suite claims", folder / "cases", ["claims"], "z3"),
        ("Suite rates", folder / "cases", ["solve", "minimize", "threshold"], "SymPy"),
    )
    for title, cases, sets, peer in kinds:
        chosen = [*sets, "--cases", str(cases)]
        run([str(folder / "score.py"), *chosen, "--json", str(scratch / "ours.json")])
        run([str(folder / "peers.py"), *chosen, "--peers", peer.lower(), "--out", str(scratch)])
        mine = json.loads((scratch / "ours.json").read_text())
        its = {
            name: map(json.loads, (scratch / f"{name}.{peer.lower()}.jsonl").read_text().splitlines()) for name in sets
        }
        ours, theirs = (
            {(name, row["id"]): (row["seconds"], row["outcome"] == "right") for name in sets for row in rows[name]}
            for rows in (mine, its)
        )
        yield from compared(title, peer, ours, theirs)
        if title == "Suite claims":
            # The quickest come first, as they serve for the warm-up, which has no limit.
            decided = sorted((seconds, name) for (_, name), (seconds, answered) in theirs.items() if answered)
            yield from _on_equal_terms(folder, [name for _, name in decided])


def _on_equal_terms(folder: Path, names: list[str]) -> Iterator[Row]:
    """The claims that z3 decides, with the suite's own attempts run in a worker that stays alive."""
    score, script = (runpy.run_path(str(folder / name)) for name in ("score.py", "peers.py"))
    for case in map(json.loads, (folder / "cases" / "claims.jsonl").read_text(encoding="utf-8").splitlines()):
        _CLAIMS[case["id"]] = case["tex"], score["context"](case), script["z3_peer"](script["Case"](case, "claims"))
    ours, theirs = time_each([_with_ratesym, _with_z3], names[:WARM_UP] + names)
    yield next(compared("Suite claims, on equal terms", "z3", ours, theirs))


def _with_ratesym(name: str) -> bool:
    return ratesym.prove(_CLAIMS[name][0], **_CLAIMS[name][1]).status != "unknown"


def _with_z3(name: str) -> bool:
    return any("verdict" in (attempt() or {}) for attempt in _CLAIMS[name][2])
