"""Compiles Kiln's kernels for GPUs that are not here, with their makers' compilers.

It fails if a kernel does not compile, spills registers or needs more local memory than its GPU has.
"""

import argparse
import concurrent.futures
import dataclasses
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

CLANG = ["clang-19", "-x", "cl", "-cl-std=CL1.2", "-O3", "-w", "-S"]
AMD_LIBRARIES = pathlib.Path("/usr/lib/x86_64-linux-gnu/amdgcn/bitcode")
NVIDIA_LIBRARY = "/usr/lib/clc/nvptx64--nvidiacl.bc"

# From the hardest on registers to the easiest.
TYPES = ["complex_double", "double", "complex_float", "int64", "float", "int32", "half"]

# No parameter changes how much an item of these holds.
MAY_SPILL = {"band_reduction", "cooperative_tridiagonal"}


@dataclasses.dataclass(frozen=True)
class Kernel:
    """One line from write_kernels."""

    file: str
    kind: str
    type: str
    shape: str
    variant: str
    resident_groups: str
    origin: str


@dataclasses.dataclass(frozen=True)
class Gpu:
    vendor: str
    chip: str  # as the compiler names it
    name: str  # as the driver does
    group: int
    local_kib: int
    has_doubles: bool = True
    may_spill: bool = False


GPUS = [
    Gpu("amd", "gfx600", "Tahiti", 256, 32),
    Gpu("amd", "gfx701", "Hawaii", 256, 32),
    Gpu("amd", "gfx803", "Ellesmere", 256, 32),
    *(Gpu("amd", chip, chip, 256, 64)
      for chip in ("gfx906", "gfx908", "gfx90a", "gfx942", "gfx1010", "gfx1030", "gfx1100", "gfx1200")),
    Gpu("intel", "skl", "Intel(R) HD Graphics 530", 256, 64),
    Gpu("intel", "tgllp", "Intel(R) Iris(R) Xe Graphics", 512, 64, has_doubles=False),
    Gpu("intel", "acm-g10", "Intel(R) Arc(TM) A770 Graphics", 1024, 64, has_doubles=False),
    # Its threads run at least 16 items, and many kernels spill whatever their row.
    Gpu("intel", "pvc", "Intel(R) Data Center GPU Max 1100", 1024, 128, may_spill=True),
    Gpu("apple", "m1", "Apple M1", 256, 32, has_doubles=False),
    *(Gpu("nvidia", f"sm_{capability}", "NVIDIA", 1024, 48) for capability in (35, 52, 61, 70, 75, 80, 86, 89, 100, 120)),
]


class Fault(Exception):
    """What is wrong with a kernel."""


def run(*words):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise Fault("fails:\n" + (done.stderr or done.stdout)[:2000])
    return done.stdout + done.stderr


def figures(pattern, text):
    found = [int(each) for each in re.findall(pattern, text)]
    if not found:
        raise Fault(f"has no '{pattern}' in its compiler's output")
    return found


def compile_for_amd(gpu, kernel):
    # Debian's device libraries stop at gfx1036, whose mathematical functions suit the later chips.
    version = gpu.chip[3:] if (AMD_LIBRARIES / f"oclc_isa_version_{gpu.chip[3:]}.bc").exists() else (
        "940" if gpu.chip.startswith("gfx9") else "1036")
    wide_waves = "off" if gpu.chip.startswith("gfx1") else "on"
    libraries = ["opencl", "ocml", "ockl", "oclc_daz_opt_off", "oclc_unsafe_math_off", "oclc_finite_only_off",
                 "oclc_correctly_rounded_sqrt_on", f"oclc_wavefrontsize64_{wide_waves}", f"oclc_isa_version_{version}",
                 "oclc_abi_version_400"]
    links = [word for each in libraries for word in ("-Xclang", "-mlink-builtin-bitcode", "-Xclang", AMD_LIBRARIES / f"{each}.bc")]
    text = run(*CLANG, "--target=amdgcn-amd-amdhsa", f"-mcpu={gpu.chip}", "-mcode-object-version=4", "-nogpulib", *links,
               "-cl-fp32-correctly-rounded-divide-sqrt", kernel.file, "-o", "-")
    if (local := max(figures(r"\.group_segment_fixed_size: +(\d+)", text))) > gpu.local_kib << 10:
        raise Fault(f"needs {local} bytes of local memory")
    # CDNA moves values to its second file of registers first, and counts those too.
    for spilled, memory in zip(figures(r"\.vgpr_spill_count: +(\d+)", text),
                               figures(r"\.private_segment_fixed_size: +(\d+)", text)):
        if spilled and memory:
            raise Fault(f"spills {spilled} registers")


def compile_for_intel(gpu, kernel):
    # It refuses a kernel with too much local memory, and warns of a spill.
    text = run("ocloc", "compile", "-file", kernel.file, "-device", gpu.chip, "-out_dir", kernel.file + ".out")
    if spilled := re.search(r"spilled around (\d+)", text):
        raise Fault(f"spills {spilled[1]} registers")


def compile_for_nvidia(gpu, kernel):
    # Only the driver has NVIDIA's compiler of OpenCL, so clang writes the PTX.
    ptx = pathlib.Path(kernel.file + ".ptx")
    run(*CLANG, "--target=nvptx64-nvidia-nvcl", f"-march=sm_{min(int(gpu.chip[3:]), 80)}", "-Xclang", "-target-feature",
        "-Xclang", "+ptx71", "-Dasm=__asm__", "-Xclang", "-mlink-builtin-bitcode", "-Xclang", NVIDIA_LIBRARY, kernel.file, "-o", ptx)
    # It takes the version from any CUDA that is installed, and leaves out the size of the groups, which limits registers.
    text = re.sub(r"\.version \S+", ".version 7.1", ptx.read_text())
    # Left to itself, ptxas spills a few values by choice, to fit more groups. Only a spill that it cannot avoid counts.
    residents = f".minnctapersm {max(int(kernel.resident_groups), 1)}\n"
    for items, name in re.findall(r"reqd_work_group_size\((\d+), 1, 1\)\)\)\s+void (\w+)", pathlib.Path(kernel.file).read_text()):
        text = re.sub(rf"\.entry {name}\([^)]*\)\n", rf"\g<0>{residents}.reqntid {items}, 1, 1\n", text)
    figures(r"\.reqntid (\d+)", text)
    ptx.write_text(text)
    # It refuses a kernel with too much local memory.
    text = run("ptxas", "--verbose", f"--gpu-name={gpu.chip}", ptx, "-o", os.devnull)
    if spilled := max(figures(r"(\d+) bytes spill stores", text)):
        raise Fault(f"spills {spilled} bytes")


def compile_for_apple(_gpu, kernel):
    # Apple's compiler runs only on macOS. This checks that the text is OpenCL C 1.2, and needs no extension.
    run(*CLANG, "--target=spir64", "-Xclang", "-cl-ext=-all", "-fsyntax-only", kernel.file)


COMPILERS = {"amd": compile_for_amd, "intel": compile_for_intel, "apple": compile_for_apple, "nvidia": compile_for_nvidia}


def has_compiler(gpu):
    """Each release of ptxas takes only some chips."""
    return gpu.vendor != "nvidia" or (shutil.which("ptxas") and f"'{gpu.chip}'" in run("ptxas", "--help"))


def fault_of(gpu, kernel):
    try:
        COMPILERS[gpu.vendor](gpu, kernel)
    except Fault as fault:
        return str(fault)
    return None


def kernels_for(gpu, options, folder):
    """Each source once, the hardest first."""
    folder.mkdir()
    words = [options.write_kernels, folder, "--vendor", gpu.vendor, "--name", gpu.name, "--group", gpu.group,
             "--local", gpu.local_kib << 10]
    words += ["--capability", gpu.chip[3:]] if gpu.vendor == "nvidia" else []
    words += ["--kinds", options.kinds] if options.kinds else []
    listed = [Kernel(*line.split("\t")) for line in run(*words).splitlines()]
    listed.sort(key=lambda each: (TYPES.index(each.type), -int(each.variant)))
    distinct = {}
    for each in listed:
        if gpu.has_doubles or "double" not in each.type:
            distinct.setdefault((each.file, each.resident_groups), each)
    return list(distinct.values())


def row_of(gpu, kernel):
    """Its maker's name for a row. A default row has no name, and is known by its kind."""
    return gpu.vendor, kernel.origin, kernel.kind if kernel.origin.startswith("default") else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("write_kernels", help="the path of that program")
    parser.add_argument("--chips", nargs="+", choices=[gpu.chip for gpu in GPUS], metavar="CHIP", help="only these")
    parser.add_argument("--kinds", help="only these, as for verify_profiles")
    parser.add_argument("--whole", action="store_true", help="every kernel for every chip, and not the hardest of each row for each maker")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    faults = 0
    seen = {}
    with tempfile.TemporaryDirectory() as work, concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        for gpu in GPUS:
            if options.chips and gpu.chip not in options.chips:
                continue
            if not has_compiler(gpu):
                print(f"{gpu.chip}: skipped: no ptxas on the path takes it")
                continue
            kernels = kernels_for(gpu, options, pathlib.Path(work, gpu.chip))
            if not options.whole:
                kernels = [each for each in kernels if seen.setdefault(row_of(gpu, each), each) is each]
            for kernel, fault in zip(kernels, pool.map(lambda each, gpu=gpu: fault_of(gpu, each), kernels)):
                if fault and fault.startswith("spills") and (gpu.may_spill or kernel.kind in MAY_SPILL):
                    print(f"{gpu.chip}: as is known, {kernel.kind} {kernel.type}, variant {kernel.variant}, {fault}")
                elif fault:
                    faults += 1
                    print(f"{gpu.chip}: {kernel.kind} {kernel.type} {kernel.shape}, variant {kernel.variant}, with the "
                          f"{kernel.origin}: {fault}", flush=True)
            print(f"{gpu.chip}: {len(kernels)} programs", flush=True)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
