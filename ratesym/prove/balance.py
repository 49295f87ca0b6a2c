"""Where one sum of products of powers comes closest to another, by Newton's method in the logs of the variables."""

from collections.abc import Sequence

import numpy as np

from ratesym.prove.magnitudes import Values

type Rows = Sequence[Sequence[float]]  # for each product, the log of its coefficient and then its exponents
_STEPS = 40
_FLAT = 1e-9


def _moments(rows: Values, point: Values) -> tuple[float, Values, Values, Values]:
    """The log of the sum and the share of each product in it; then the mean and the covariance of the exponents."""
    logs = rows[:, 0] + rows[:, 1:] @ point
    whole = np.logaddexp.reduce(logs)
    shares = np.exp(logs - whole)
    mean = shares @ rows[:, 1:]
    centred = rows[:, 1:] - mean
    return whole, shares, mean, (centred.T * shares) @ centred


@np.errstate(all="ignore")
def tightest_sizes(small: Rows, large: Rows) -> tuple[list[float], list[float]]:
    """The products of both sums, in units of the small sum, where large/small is locally least, or else below 1."""
    sides = np.array(small), np.array(large)
    point = np.zeros(sides[0].shape[1] - 1)
    for _ in range(_STEPS):
        (low, needs, low_mean, low_spread), (high, sizes, mean, spread) = (_moments(side, point) for side in sides)
        slope, curvature = mean - low_mean, spread - low_spread
        if not (high > low - _FLAT and np.abs(slope).sum() > _FLAT and np.isfinite(curvature).all()):
            break
        # With each curvature taken as positive, the step goes downhill at a saddle too.
        bends, axes = np.linalg.eigh(curvature)
        step = axes @ ((slope @ axes) / (np.abs(bends) + _FLAT))
        point -= step / max(1, np.abs((sides[1][:, 1:] - mean) @ step).max() / 2)
    return needs.tolist(), (sizes * np.exp(high - low)).tolist()
