"""Times the lines of `kiln-bench everyday` in PyTorch or NumPy: peer.py FOLDER reads job.json and writes answer.json."""

import json
import math
import pathlib
import statistics
import sys
import time

import numpy as np

folder = pathlib.Path(sys.argv[1])
job = json.loads((folder / "job.json").read_text(encoding="utf-8"))
on_gpu = job["peer"] == "PyTorch"
if on_gpu:
    import torch

    modules, wait = {"xp": torch, "torch": torch}, torch.cuda.synchronize
else:
    import scipy.linalg
    import scipy.spatial
    import scipy.special

    modules, wait = {"xp": np, "np": np, "scipy": scipy}, lambda: None


def load(name, members):
    """In the peer's own layout, by rows. The members of a batch lie side by side in the file."""
    array = np.load(folder / (name + ".npy"))
    if members > 1:
        array = array.reshape(array.shape[0], members, -1).transpose(1, 0, 2)
    array = np.ascontiguousarray(array)
    return torch.from_numpy(array).cuda() if on_gpu else array


def widened(array):
    if on_gpu:
        return array.double() if array.is_floating_point() else array
    return array.astype(np.float64) if array.dtype.kind == "f" else array


def sampled(result, places):
    """The real and imaginary parts at each row and column."""
    if not hasattr(result, "ndim") or result.ndim == 0:
        values = [result] * len(places)
    elif result.ndim == 3:
        values = [result[col // result.shape[2], row, col % result.shape[2]] for row, col in places]
    else:
        values = [result[row, col] if result.ndim == 2 else result[row] for row, col in places]
    return [[complex(each).real, complex(each).imag] for each in values]


def seconds_for(code, names, calls):
    wait()
    start = time.perf_counter()
    for _ in range(calls):
        exec(code, names)
    wait()
    return (time.perf_counter() - start) / calls


inputs = {name: load(name, members) for name, members in job["inputs"].items()}
answers = []
for line in job["lines"]:
    code = compile(line["code"], line["name"], "exec")
    names = modules | inputs
    seconds_for(code, names, 1)
    calls = math.ceil(job["batch_seconds"] / seconds_for(code, names, 1))
    seconds = statistics.median(seconds_for(code, names, calls) for _ in range(5))
    found = sampled(names["r"], line["places"])
    names = modules | {name: widened(array) for name, array in inputs.items() if name in code.co_names}
    exec(code, names)
    answers.append({"seconds": seconds, "found": found, "expected": sampled(names["r"], line["places"])})

version = torch.__version__ if on_gpu else f"{np.__version__} with SciPy {scipy.__version__}"
(folder / "answer.json").write_text(json.dumps({"version": version, "lines": answers}), encoding="utf-8")
