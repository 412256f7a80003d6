import pytest

from desktop_app.ui.theme import THEME
from tests.ui.driver import Driver, support_rows, write_csv


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    THEME.install(qapp, "light")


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
