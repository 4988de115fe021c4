"""The overfitting lesson as Streamlit pages are usually written. The yardstick for the player."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, validation_curve
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from core.arrays import FloatArray
from core.regression.points import TRUTHS, simulate_points

Settings = tuple[str, int, float, int]
DEGREES = np.arange(21)


@st.cache_data
def split(settings: Settings) -> tuple[FloatArray, FloatArray, FloatArray, FloatArray]:
    truth, size, noise, seed = settings
    points = simulate_points(truth, size=size, noise=noise, seed=seed)
    x, y, test = 2 * points.x[:, None] - 1, points.y, points.is_test
    return x[~test], y[~test], x[test], y[test]


@st.cache_resource
def fit(settings: Settings, degree: int) -> Pipeline:
    x, y, _, _ = split(settings)
    return make_pipeline(PolynomialFeatures(degree), LinearRegression()).fit(x, y)


@st.cache_data
def errors(settings: Settings) -> dict[str, FloatArray]:
    x, y, x_test, y_test = split(settings)
    models = [fit(settings, int(degree)) for degree in DEGREES]
    _, scores = validation_curve(
        models[0],
        x,
        y,
        param_name="polynomialfeatures__degree",
        param_range=DEGREES,
        cv=KFold(5, shuffle=True, random_state=0),
        scoring="neg_mean_squared_error",
    )
    return {
        "Train": np.array([np.mean((m.predict(x) - y) ** 2) for m in models]),
        "Test": np.array([np.mean((m.predict(x_test) - y_test) ** 2) for m in models]),
        "Cross-validation": -scores.mean(axis=1),
    }


def main() -> None:
    st.set_page_config(layout="wide")
    st.title("Overfitting")
    truth = st.sidebar.selectbox("True function", list(TRUTHS))
    sizes = [8, 10, 15, 20, 30, 50, 100, 200, 500, 1000]
    size = st.sidebar.select_slider("Training points", sizes, 30)
    noise = st.sidebar.slider("Noise", 0.0, 1.0, 0.3, 0.05)
    if st.sidebar.button("Draw new points"):
        st.session_state["seed"] = st.session_state.get("seed", 0) + 1
    settings = (truth, size, noise, st.session_state.get("seed", 0))
    degree = st.slider("Degree", 0, 20, 15)

    x, y, x_test, y_test = split(settings)
    model, curves, grid = fit(settings, degree), errors(settings), np.linspace(-1, 1, 300)
    for column, (name, mse) in zip(st.columns(3), curves.items(), strict=True):
        column.metric(name, f"{mse[degree]:.3g}")
    curve = go.Figure(layout={"yaxis_range": [-2, 2], "height": 400})
    curve.add_scatter(x=x_test[:, 0], y=y_test, mode="markers", name="Test")
    curve.add_scatter(x=x[:, 0], y=y, mode="markers", name="Train")
    curve.add_scatter(x=grid, y=TRUTHS[truth]((grid + 1) / 2), name="Truth")
    curve.add_scatter(x=grid, y=model.predict(grid[:, None]), name="Fit")
    by_degree = go.Figure(layout={"yaxis_type": "log", "height": 400})
    for name, mse in curves.items():
        by_degree.add_scatter(x=DEGREES, y=mse, name=name)
    by_degree.add_vline(degree)
    sizes_by_power = go.Figure(layout={"yaxis_type": "log", "height": 400})
    sizes_by_power.add_bar(y=np.abs(model[-1].coef_))
    for at, column in enumerate(st.columns(3)):
        column.plotly_chart([curve, by_degree, sizes_by_power][at], key=f"chart-{at}")


if __name__ == "__main__":
    main()
