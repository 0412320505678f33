"""NumPy's products, each of which must reach Kiln's device, against its own loops in extended precision."""

import ctypes

import numpy as np

device_calls = ctypes.CDLL(None).kiln_blas_calls
device_calls.restype = ctypes.c_uint64
random = np.random.default_rng(1)


def values(dtype, *shape):
    real = random.uniform(-1, 1, shape)
    return (real + 1j * random.uniform(-1, 1, shape) if np.dtype(dtype).kind == "c" else real).astype(dtype)


def check(name, a, b):
    before = device_calls()
    found = a @ b
    assert device_calls() > before, f"{name} did not reach the device"
    # No BLAS has this type. The bound is the classical one, with 3 roundings for a complex operation.
    wide_a, wide_b = a.astype(np.clongdouble), b.astype(np.clongdouble)
    bound = 3 * (a.shape[-1] + 2) * np.finfo(a.dtype).eps / 2 * (abs(wide_a) @ abs(wide_b))
    assert np.all(abs(found - wide_a @ wide_b) <= bound), f"{name} is wrong in {a.dtype}"


for dtype in (np.float32, np.float64, np.complex64, np.complex128):
    A, B, x = values(dtype, 130, 97), values(dtype, 97, 75), values(dtype, 97)
    check("A @ B", A, B)
    check("a product of slices", A[3:50, 5:70], B[7:72, 1:40])
    check("a product with a Fortran array", np.asfortranarray(A), B)
    check("A @ A.T", A, A.T)
    check("A @ x", A, x)
    check("x @ B", x, B)
    check("x @ x", x, x)
    check("a stack of products", values(dtype, 3, 5, 7), values(dtype, 3, 7, 4))
print(f"NumPy {np.__version__}: every product is right, in {device_calls()} calls on the device")
