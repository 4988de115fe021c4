from tests.pages.driver import Visit


def test_degree_20_has_the_lowest_training_error_and_a_far_higher_test_error():
    shown = Visit("overfitting").experiment("wiggle").player
    assert shown.number("Test error") > 10 * shown.number("Training error")
    assert "overfits" in shown.verdict


def test_more_data_cures_degree_20():
    assert "Degree 20 fits well" in Visit("overfitting").experiment("more-data").player.verdict


def test_without_noise_degree_20_is_exact():
    assert Visit("overfitting").experiment("no-noise").player.number("Test error") < 1e-6
