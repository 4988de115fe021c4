"""What happens to a cloud of two or three columns as it is flattened, or seen from one side."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FloatArray, IntArray
from .pca import PCA


@dataclass(frozen=True, eq=False)
class Flattening:
    """Arrays have a row for each stop. The figures describe every row of the fit."""

    squeeze: FloatArray  # (n_stops, n_components): what each score is multiplied by
    scores: FloatArray  # (n_stops, n_points, n_components)
    points: FloatArray  # (n_stops, n_points, n_columns), prepared
    shares: FloatArray  # (n_stops, n_components): variance left, as a share of the whole cloud's
    stick: FloatArray  # (n_stops,): root mean square distance that the rows have moved

    @property
    def kept(self) -> FloatArray:
        return self.shares.sum(axis=1)


def flatten(pca: PCA, points: FloatArray, dimensions: FloatArray) -> Flattening:
    """Move prepared `points` straight onto the first components. 2.5 is halfway from 3 to 2.

    Scores squeezed to s of their size keep s² of their variance and move (1 − s) of the way, so
    what is kept and what the sticks measure add up to the whole only at whole dimensions.
    """
    squeeze = np.clip(dimensions[:, None] - np.arange(len(pca.eigenvalues)), 0, 1)
    scores = squeeze[:, None, :] * (points @ pca.components.T)
    moved = (1 - squeeze) ** 2 @ pca.eigenvalues * (1 - 1 / pca.rows)
    return Flattening(
        squeeze, scores, scores @ pca.components, squeeze**2 * pca.shares, np.sqrt(moved)
    )


def principal_axes(pca: PCA, deviations: float) -> FloatArray:
    """Each component, as long as so many standard deviations of its scores."""
    return deviations * np.sqrt(pca.eigenvalues)[:, None] * pca.components


def viewpoint(pca: PCA) -> FloatArray:
    """A unit vector from which PC1 is seen side on, and the plane from a little above."""
    first, second, third = pca.components
    # Of the two sides, take the one that is further from looking straight down or up.
    around = 0.4 * first + second
    up = 0.7 * third * (1 if third[2] >= 0 else -1)
    eye = min(up + around, up - around, key=lambda eye: abs(eye[2] - 0.4))
    eye[2] = np.clip(eye[2], -0.6, 0.6)
    return eye / np.linalg.norm(eye)


@dataclass(frozen=True, eq=False)
class Turning:
    """Arrays have a row for each angle. The figures describe every row of the fit."""

    directions: FloatArray  # (n_angles, 2) of unit length
    along: FloatArray  # (n_angles, n_points): where each point's shadow falls on the line
    kept: FloatArray  # (n_angles,): the shadows' share of the variance
    score: FloatArray  # (n_angles,): `kept`, as a share of the most that any direction keeps

    def shadows(self, points: IntArray) -> FloatArray:
        """(n_angles, n_chosen, 2): the shadows of some of the points, in the plane."""
        return self.along[:, points, None] * self.directions[:, None, :]


def turn(pca: PCA, points: FloatArray, degrees: FloatArray) -> Turning:
    """Project prepared `points` of two columns on a line at each angle from the first column."""
    radians = np.radians(degrees)
    directions = np.column_stack([np.cos(radians), np.sin(radians)])
    kept = (directions @ pca.components.T) ** 2 @ pca.shares
    return Turning(directions, directions @ points.T, kept, kept / pca.shares[0])


def line_angle(x: float, y: float) -> float:
    """The angle of the line through the origin and (x, y), from 0 up to 180 degrees.

    >>> line_angle(1, 1), line_angle(-1, -1), line_angle(1, -1)
    (45.0, 45.0, 135.0)
    """
    return float(np.degrees(np.arctan2(y, x)) % 180)


def histograms(along: FloatArray, edges: FloatArray) -> FloatArray:
    """(n_angles, n_bins): how many of each row's values fall between evenly spaced `edges`."""
    bins = len(edges) - 1
    places = np.clip(((along - edges[0]) / (edges[1] - edges[0])).astype(int), 0, bins - 1)
    places += bins * np.arange(len(along))[:, None]
    return np.bincount(places.ravel(), minlength=bins * len(along)).reshape(-1, bins).astype(float)
