"""The licence notices of everything that the bundle carries."""

import re
import sysconfig
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

LICENCES = Path(__file__).parent / "licences"
_NOTICE = re.compile(r"(licen[cs]e|copying|notice)[^/]*$|\.dist-info/licenses/", re.IGNORECASE)
_PREFACE = """\
Tellapart includes the software below, each part under its own licence.

Qt and PySide6 are used, unchanged, under the GNU Lesser General Public License, version 3. They are separate
files in the app's folder, which you may replace with your own builds. Their source is at
https://download.qt.io/official_releases/, and the notices of what Qt itself includes are at
https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""


def dependencies(name: str, found: dict[str, Distribution]) -> dict[str, Distribution]:
    """What `name` needs to run, and what that needs, by name."""
    for requirement in distribution(name).requires or []:
        if not re.search(r"\bextra *==", requirement):
            try:
                needed = distribution(re.split(r"[^\w.-]", requirement)[0])
            except PackageNotFoundError:  # for another system or another Python
                continue
            if found.setdefault(needed.name, needed) is needed:
                dependencies(needed.name, found)
    return found


def notices() -> str:
    places = (Path(sysconfig.get_path("stdlib")), Path(sysconfig.get_config_var("installed_base")))
    python = [_text(place / "LICENSE.txt") for place in places if (place / "LICENSE.txt").is_file()]
    sections = {"Python": python or ["https://docs.python.org/3/license.html"]}
    for name, package in sorted(dependencies("tellapart", {}).items()):
        stated = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or []
        files = [
            file for file in package.files or [] if _NOTICE.search(file.as_posix()) and file.suffix != ".pyc"
        ]
        sections[f"{name} {package.version}"] = [_text(Path(file.locate())) for file in files] or stated
    sections |= {path.stem: [_text(path)] for path in sorted(LICENCES.iterdir())}
    rule = "=" * 79
    return "\n\n".join(
        [_PREFACE, *(f"{rule}\n{name}\n\n" + "\n\n".join(texts) for name, texts in sections.items())]
    )


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
