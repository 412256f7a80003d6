import gc

import pytest

from desktop_app.ui.theme import THEME
from tests.ui.driver import Driver, support_rows, write_csv


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    THEME.install(qapp, "light")
    yield
    qapp.clipboard().clear()  # without a screen, Qt frees what it holds after Python has ended, and crashes


@pytest.fixture(scope="module", autouse=True)
def garbage_collected_on_the_main_thread():
    """As in the app: a Qt object must not be destroyed by a worker's thread."""
    thresholds = gc.get_threshold()
    gc.set_threshold(0)
    yield
    gc.collect()
    gc.set_threshold(*thresholds)


@pytest.fixture
def app(qtbot, tmp_path):
    driver = Driver(tmp_path / "home")
    yield driver
    driver.close()


@pytest.fixture
def results_file(tmp_path):
    return write_csv(tmp_path / "results.csv", support_rows())


@pytest.fixture
def opened(app, results_file):
    app.drop(results_file)
    return app
