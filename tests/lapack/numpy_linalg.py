"""Checks numpy.linalg by the identities that define its results, in extended precision. numpy.sh runs it."""

import os
import sys

import numpy as np
from numpy import linalg


def require_near(what, found, expected, scale):
    """LAPACK's limit of 30 n roundings."""
    error = np.abs(found - expected).max()
    if not error <= 30 * max(expected.shape) * 2.0**-53 * scale:
        sys.exit(f"{what} is wrong by {error}")


def times(*factors):
    result = factors[0].astype(np.clongdouble)
    for factor in factors[1:]:
        result = result @ factor
    return result


def adjoint(a):
    return a.conj().T


def require_refusal(routine, *arguments):
    try:
        routine(*arguments)
    except linalg.LinAlgError:
        return
    sys.exit(f"{routine.__name__} took a matrix that it should refuse")


def results():
    draw = np.random.default_rng(1).standard_normal
    for imaginary in (0, 1j):
        for m, n in ((3, 3), (80, 80), (45, 30), (30, 45)):
            a = draw((m, n)) + imaginary * draw((m, n))
            size = np.abs(a).sum(axis=0).max()
            q, r = linalg.qr(a)
            require_near("qr", times(q, r), a, size)
            for whole in (False, True):
                u, s, vh = linalg.svd(a, full_matrices=whole)
                require_near("svd", times(u[:, : len(s)] * s, vh[: len(s)]), a, size)
                require_near("svd's U", times(adjoint(u), u), np.eye(u.shape[1]), 1)
                require_near("svd's V", times(vh, adjoint(vh)), np.eye(len(vh)), 1)
            require_near("svd's values", linalg.svd(a, compute_uv=False), s, size)
            if m != n:
                continue
            x = linalg.solve(a, a.T)
            require_near("solve", times(a, x), a.T, size * np.abs(x).max())
            gram = adjoint(a) @ a + np.eye(n)
            factor = linalg.cholesky(gram)
            require_near("cholesky", times(factor, adjoint(factor)), gram, size**2)
            require_near("slogdet", np.array([linalg.slogdet(gram)[1]]), np.array([np.log1p(s * s).sum()]), size**2)
            for side, triangle in (("L", np.tril), ("U", np.triu)):
                w, v = linalg.eigh(triangle(gram), side)
                require_near("eigh", times(gram, v), v * w, size**2)
                require_near("eigh's vectors", times(adjoint(v), v), np.eye(n), 1)
            w, v = linalg.eig(a)
            require_near("eig", times(a, v), v * w, size)
            require_near("eig's vectors", np.abs(v * v).sum(axis=0), np.ones(n), 1)
    require_near("a triangle's qr", linalg.qr(np.array([[2.0, 1], [0, 3]]))[1], np.array([[2, 1], [0, 3]]), 0)
    require_refusal(linalg.solve, np.ones((3, 3)), np.ones(3))
    require_refusal(linalg.cholesky, np.diag([1.0, -1.0]))


def not_finite():
    require_refusal(linalg.svd, np.full((3, 3), np.nan))


def fork():
    linalg.eigvalsh(np.eye(3))
    if child := os.fork():
        sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    require_near("eigvalsh in a child", linalg.eigvalsh(np.diag([2.0, 1.0])), np.array([1, 2]), 2)


{"results": results, "not_finite": not_finite, "fork": fork}[sys.argv[1]]()
