import pytest

from desktop_app.ui.theme import THEME


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    THEME.install(qapp, "light")
