"""Plays the scenarios on both trees at once, and prints how their transcripts differ."""

import json
from contextlib import AsyncExitStack
from difflib import SequenceMatcher

_CONTEXT = 2


async def compare(trees, scenarios, most_lines, keep):
    """Whether both sides played every scenario through, and alike."""
    verdicts = []
    async with AsyncExitStack() as stack:
        starting = (tree.running("benchmarks.comparison.transcript", *scenarios) for tree in trees)
        sides = list(
            zip(trees, [await stack.enter_async_context(s) for s in starting], strict=True)
        )
        for name in scenarios:
            old, new = [json.loads(await tree.read_line(process)) for tree, process in sides]
            verdicts.append(_report(name, trees, old, new, most_lines))
            if keep:
                _save(keep / "release", name, old)
                _save(keep / "working", name, new)
    return all(verdicts)


def _report(name, trees, old, new, most_lines):
    diff = list(_differences(old["steps"], new["steps"]))
    faults = [
        f"In {tree.name}: {fault}"
        for tree, side in zip(trees, (old, new), strict=True)
        for fault in side["faults"][:3]
    ]
    verdict = "DIFFERS" if diff else "FAILED" if faults else "same"
    print(f"{verdict:8} {name}: {old['requests']} and {new['requests']} requests")
    if diff:
        print(f"--- {trees[0].name}", f"+++ {trees[1].name}", *diff[:most_lines], sep="\n")
    if len(diff) > most_lines:
        print(f"… and {len(diff) - most_lines} more lines")
    print(*faults, sep="\n", end="\n" if faults else "", flush=True)
    return not (diff or faults)


def _differences(old_steps, new_steps):
    """Up to the first step at which people acted differently, as all that follows is noise."""
    for old, new in zip([*old_steps, ["the end"]], [*new_steps, ["the end"]], strict=False):
        if old[0] != new[0]:
            yield from ("@@ The scripts part here", f"-{old[0]}", f"+{new[0]}")
            return
        if old != new:
            yield from _step_differences(old, new)


def _step_differences(old, new):
    for group in SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(_CONTEXT):
        first_change = next(start for kind, start, *_ in group if kind != "equal")
        requests = (line for line in old[first_change:0:-1] if not line.startswith("    "))
        yield f"@@ {old[0]} @@{next(requests, '')}"
        for kind, old_start, old_end, new_start, new_end in group:
            sign = " " if kind == "equal" else "-"
            yield from (sign + line for line in old[old_start:old_end])
            if kind != "equal":
                yield from (f"+{line}" for line in new[new_start:new_end])


def _save(folder, name, side):
    folder.mkdir(parents=True, exist_ok=True)
    lines = (f"{line}\n" for step in side["steps"] for line in step)
    (folder / f"{name}.txt").write_text("".join(lines), encoding="utf-8")
