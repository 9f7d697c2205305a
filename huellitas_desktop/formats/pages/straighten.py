"""Takes the tilt and the perspective out of a photographed page.

A row that climbs by one line across the page would give each name its neighbour's price, so the
angle is the one that lines up all the ink, not only the words.
"""

from itertools import product

import cv2
import numpy as np
import numpy.typing as npt

from huellitas_desktop.formats.pages.strokes import Pixels

Floats = npt.NDArray[np.float64]

_POINTS = 30_000
_STRAIGHT_ENOUGH = 2  # pixels that a corner would move


def straightened(image: Pixels, quads: Floats) -> Pixels | None:
    """`quads` are the corners of its lines of text. None if it is straight as it is."""
    corners = cv2.convexHull(quads.reshape(-1, 2).astype(np.float32))[:, 0].astype(float)
    centre, reach = corners.mean(axis=0), float(np.ptp(corners, axis=0).max()) / 2
    to_unit = np.array([[1, 0, -centre[0]], [0, 1, -centre[1]], [0, 0, reach]]) / reach
    ink = _moved(_ink(image, corners), to_unit)
    if len(ink) < 100:
        return None
    sides = quads[:, 1] - quads[:, 0]
    angle = np.median(
        np.repeat(np.arctan2(sides[:, 1], sides[:, 0]), np.hypot(*sides.T).astype(int))
    )
    turn = np.array(
        [[np.cos(angle), np.sin(angle), 0], [-np.sin(angle), np.cos(angle), 0], [0, 0, 1]]
    )
    slope, spread = _sharpest(_moved(ink, turn), reach, 0.03)
    level = np.array([[1, slope, 0], [-slope, 1, 0], [spread, 0, 1]]) @ turn
    slope, spread = _sharpest(_moved(ink, level)[:, ::-1], reach, 0.08)
    plumb = np.array([[1, -slope, 0], [0, 1, 0], [0, spread, 1]])
    whole = np.linalg.inv(to_unit) @ plumb @ level @ to_unit
    moved = _moved(corners, whole)
    if np.abs(moved - corners).max() < _STRAIGHT_ENOUGH:
        return None
    margin = 0.04 * reach + 10
    start, size = moved.min(axis=0) - margin, np.ptp(moved, axis=0) + 2 * margin
    whole = np.array([[1, 0, -start[0]], [0, 1, -start[1]], [0, 0, 1]]) @ whole
    return np.asarray(
        cv2.warpPerspective(
            image,
            whole,
            size.astype(int).tolist(),
            flags=cv2.INTER_CUBIC,
            borderMode=cv2.BORDER_REPLICATE,
        )
    )


def _ink(image: Pixels, corners: Floats) -> Floats:
    """Points that are darker than their surroundings, within the text's outline."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    dark = cv2.adaptiveThreshold(grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 25, 14)
    inside = cv2.fillConvexPoly(np.zeros_like(grey), corners.astype(np.int32), 1)
    points, chance = np.argwhere(dark * inside)[:, ::-1], np.random.default_rng(0)
    points = points[chance.permutation(len(points))[:_POINTS]]
    return points + chance.uniform(-0.5, 0.5, points.shape)  # or the pixels' own grid would win


def _moved(points: Floats, matrix: Floats) -> Floats:
    moved = np.column_stack([points, np.ones(len(points))]) @ matrix.T
    return np.asarray(moved[:, :2] / moved[:, 2:])


def _sharpest(points: Floats, reach: float, most_slope: float) -> tuple[float, float]:
    """The slope, and the convergence, under which the points gather most tightly into lines."""
    x, y = points.T
    best, steps = (0.0, 0.0), np.array([most_slope / 6, 0.025])
    for bin_size in (6, 3, 1.5, 1.5):

        def sharpness(way: tuple[float, float], size: float = bin_size) -> float:
            places = (y - way[0] * x) / (1 + way[1] * x) * reach / size
            places -= places.min()
            counts = np.convolve(np.bincount((places * 3).astype(int)), np.ones(3))
            return float((np.diff(counts[::3]) ** 2).sum() + (np.diff(counts[1::3]) ** 2).sum())

        span = range(-6, 7) if bin_size == 6 else range(-3, 4)
        near = ((best[0] + a * steps[0], best[1] + b * steps[1]) for a, b in product(span, span))
        best, steps = max(near, key=sharpness), steps / 3
    return best
