"""Files that ship with the app."""

from importlib.resources import files
from pathlib import Path


def bundled(folder: str) -> Path:
    """`resources` or `docs`: inside the package when it is installed, beside it in a checkout."""
    package = Path(str(files("desktop_app")))
    return package / folder if (package / folder).is_dir() else package.parent / folder
