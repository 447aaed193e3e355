"""Writes difference-reference.json: python3 difference-reference.py > difference-reference.json"""
import json

import numpy as np
import scipy
from scipy import interpolate, optimize, stats

CASES = [
    [1] * 9 + [0] * 3,
    [1] * 5 + [0] * 7,
    [1] * 6,
    [1] * 10 + [-1] * 2,
    [1] * 3 + [-1] * 3 + [0] * 2,
    [-1] * 11 + [1, 0, 0],
    [1 / 3, 2 / 3, 1, 1 / 3, 0, -1 / 3, 2 / 3, 1, 1 / 3, 0],
    [0.1, 0.25, 0.05, 0.3, 0.15, 0.2, 0.1, 0.35, 0.05, 0, 0, 0],
    [0.4, -0.9, 0.15, 0.6, -0.2, 0.05, 0.7, -0.35],
]


def sign_flip(differences):
    options = dict(permutation_type="samples", n_resamples=np.inf, vectorized=True)
    return stats.permutation_test((differences,), lambda x, axis: x.mean(axis), **options).pvalue


def lower_bound(values, worst):
    """A mean with uniformly random weights has for its density the B-spline whose knots are the values."""
    knots = np.sort(np.append(values, worst))
    if knots[0] == knots[-1]:
        return knots[0]
    padded = np.concatenate([[knots[0] - 1] * len(values), knots, [knots[-1] + 1] * len(values)])
    weights = np.eye(1, len(padded) - len(values), len(values))[0]
    density = interpolate.BSpline(padded, weights, len(values) - 1)
    share = lambda x: density.integrate(knots[0], x) / density.integrate(knots[0], knots[-1])
    return optimize.brentq(lambda x: share(x) - 0.025, knots[0], knots[-1], xtol=1e-12)


def bound(values, p):
    if p <= 0.05 and values.mean() > 0:
        near = lower_bound(values, -np.median(np.abs(values[values != 0])))
        if near > 0:
            return near
    return min(0, lower_bound(values, -1))


def describe(case):
    values = np.array(case, dtype=float)
    p = sign_flip(values)
    return {"differences": case, "p": p, "low": bound(values, p), "high": -bound(-values, p)}


wins = 6
detectable = [
    {"tasks": tasks, "difference": optimize.brentq(lambda d: stats.binom.sf(wins - 1, tasks, d) - 0.8, 0, 1)}
    for tasks in [6, 12, 50]
]
print(json.dumps({"source": f"SciPy {scipy.__version__}", "cases": [describe(case) for case in CASES], "detectable": detectable}))
