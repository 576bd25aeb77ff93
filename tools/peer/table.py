"""Times Celwright and three.js on the same models, one after the other, and prints Markdown tables."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import three

SIZE, FRAMES = (1920, 1080), 24
COLUMNS = {"frame_ms": "Frame, ms", "first_image_s": "First PNG, s", "sequence_s": "24 PNGs, s",
           "peak_mib": "Memory, MiB"}


def timed(*command: str | Path) -> tuple[float, float]:
    """The seconds that a command takes, and its peak resident MiB."""
    start = time.monotonic()
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return time.monotonic() - start, usage.ru_maxrss / 1024


def frame_ms(program: Path, model: Path, rig: str) -> float:
    report = subprocess.check_output([program, "bench", model, "--rig", rig, "--frames", str(FRAMES), "--json"])
    return float(json.loads(report)["frame_ms_median"])


def ours(program: Path, model: Path, out: Path) -> dict[str, float]:
    first, _ = timed(program, "render", model, "-o", out / "first.png")
    sequence, peak = timed(program, "render", model, "--turntable", str(FRAMES), "-o", out / "turn-####.png")
    return {"frame_ms": frame_ms(program, model, "cel"), "first_image_s": first, "sequence_s": sequence,
            "peak_mib": peak}


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for row in [header, ["---"] + ["--:"] * (len(header) - 1), *rows]:
        print(f"| {' | '.join(row)} |")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("models", type=Path, nargs="+")
    args = parser.parse_args()
    listing = subprocess.check_output([args.program, "rig", "list"], text=True)
    looks = [name for name, *_ in map(str.split, listing.splitlines()) if name not in ("flat", "cel")]

    costs, presets = [], []
    for model in args.models:
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder)
            # Drivers keep compiled shaders on disk, so a first run of each warms them.
            three.run(model, SIZE, 2, out)
            ours(args.program, model, out)
            peer, own = three.run(model, SIZE, FRAMES, out), ours(args.program, model, out)
        costs.append([model.stem] + [f"{own[key]:.3g} / {peer[key]:.3g} = **{peer[key] / own[key]:.1f}x**"
                                     for key in COLUMNS])
        presets.append([model.stem] + [f"{peer['frame_ms'] / frame_ms(args.program, model, look):.1f}x"
                                       for look in looks])
    print(f"{peer['version']} on {peer['renderer']}\n")
    print_table(["Celwright / three.js", *COLUMNS.values()], costs)
    print_table(["Speed against three.js's frame", *looks], presets)


if __name__ == "__main__":
    main()
