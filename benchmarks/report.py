#!/usr/bin/python3
"""Turns the output of `kiln-bench` with `--json` into a Markdown table, or a chart."""

import argparse
import json
import sys

PEERS = ["cuBLAS", "cuSOLVER", "OpenBLAS", "CLBlast", "ViennaCL", "PyTorch", "NumPy"]


def read_rows(paths):
    """Returns the device's name and the rows of all files, each with its results by name."""
    runs = []
    for path in paths:
        with open(path, encoding="utf-8") as file:
            runs.append(json.load(file))
    devices = {run["device"] for run in runs}
    if len(devices) != 1:
        raise ValueError("the files come from different devices: " + ", ".join(sorted(devices)))
    rows = [row | {"results": {each["name"]: each for each in row["results"]}} for run in runs for row in run["rows"]]
    for row in rows:
        if not row["right"]:
            raise ValueError("Kiln's result was wrong in " + row["work"])
    return devices.pop(), rows


def rate_text(row):
    rate, unit = row["results"]["Kiln"]["rate"], row["unit"]
    if unit == "calls/ms":
        return f"{1000 / rate:.1f} µs"
    if unit == "GFLOP/s" and rate >= 1000:
        return f"{rate / 1000:.1f} TFLOP/s"
    return f"{rate:.0f} {unit}"


def print_table(rows):
    peers = [name for name in PEERS if any(name in row["results"] for row in rows)]
    others = [
        ", ".join(f"{each['ratio']:.2f} × {name}" for name, each in row["results"].items() if name not in ["Kiln", *PEERS])
        for row in rows
    ]
    width = 2 + len(peers) + any(others)
    print("| " + " | ".join(["work", "Kiln", *peers, "other"][:width]) + " |\n" + "|---" * width + "|")
    for row, other in zip(rows, others):
        ratios = [f"{row['results'][name]['ratio']:.2f}" if name in row["results"] else "" for name in peers]
        print("| " + " | ".join([row["work"].replace("*", r"\*"), rate_text(row), *ratios, other][:width]) + " |")


def draw_chart(device, rows, path):
    from matplotlib import pyplot  # Only the chart needs it.

    if any(row["unit"] != "GFLOP/s" for row in rows):
        raise ValueError("a chart takes only work that is measured in GFLOP/s; choose it with --only")
    names = [name for name in ["Kiln", *PEERS] if any(name in row["results"] for row in rows)]
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "kiln", "font.size": 9})
    figure, axes = pyplot.subplots(figsize=(8, 0.9 + 0.15 * (len(names) + 1) * len(rows)), layout="constrained")
    for place, name in enumerate(names):
        ran = [(n, row["results"][name]["rate"] / 1000) for n, row in enumerate(rows) if name in row["results"]]
        bars = axes.barh([n * (len(names) + 1) + place for n, _ in ran], [rate for _, rate in ran], 1, label=name)
        axes.bar_label(bars, fmt="%.0f", padding=2, fontsize=8)
    axes.set_yticks([n * (len(names) + 1) + (len(names) - 1) / 2 for n in range(len(rows))], [row["work"] for row in rows])
    axes.set(title=device, xlabel="TFLOP/s", ylim=(len(rows) * (len(names) + 1) - 1, -1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right")
    figure.savefig(path, metadata={"Date": None, "Creator": None} if path.endswith(".svg") else None)


def draw_ratios(device, rows, path):
    """Each row's ratio to its first peer, from the least to the greatest, with a line for each type."""
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "kiln", "font.size": 9})
    figure, axes = pyplot.subplots(figsize=(8, 3), layout="constrained")
    peer = next((name for name in PEERS if name in rows[0]["results"]), None)
    if peer is None:
        raise ValueError("the run had no peer")
    for kind in dict.fromkeys(row["work"].split()[0] for row in rows):
        ratios = sorted(row["results"][peer]["ratio"] for row in rows if row["work"].split()[0] == kind)
        axes.plot(range(1, len(ratios) + 1), ratios, ".", label=kind)
    axes.axhline(1, color="grey", linewidth=0.5)
    axes.set(title=device, xlabel="shapes, from the worst to the best", ylabel="speed over " + peer, yscale="log")
    axes.set_yticks([0.5, 0.75, 1, 1.5, 2, 3, 4], ["0.5", "0.75", "1", "1.5", "2", "3", "4"])
    axes.minorticks_off()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend()
    figure.savefig(path, metadata={"Date": None, "Creator": None} if path.endswith(".svg") else None)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="JSON files from one device")
    parser.add_argument("--only", nargs="+", default=[""], help="take only the work whose name holds one of these")
    parser.add_argument("--chart", metavar="FILE", help="draw a chart, with Matplotlib, in place of the table")
    parser.add_argument("--ratios", metavar="FILE", help="draw the ratio of every shape, in place of the table")
    options = parser.parse_args()
    try:
        device, rows = read_rows(options.files)
        rows = [row for row in rows if any(part in row["work"] for part in options.only)]
        if not rows:
            raise ValueError("--only matches no work")
        if options.chart:
            draw_chart(device, rows, options.chart)
        elif options.ratios:
            draw_ratios(device, rows, options.ratios)
        else:
            print_table(rows)
    except KeyError as missing:
        sys.exit(f"report.py: this is not kiln-bench's output: it has no {missing}")
    except (OSError, ValueError) as failure:
        sys.exit(f"report.py: {failure}")


if __name__ == "__main__":
    main()
