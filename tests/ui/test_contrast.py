import pytest
from PySide6.QtGui import QColor

from desktop_app.report.charts import Tone
from desktop_app.ui.theme import DARK, LIGHT


def contrast(*colors):
    """As WCAG 2 defines it."""

    def luminance(color):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(color).getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colors))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colors", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("tone", Tone)
def test_all_text_meets_wcag_aa(colors, tone):
    for ground in (colors.surface, colors.panel, colors.wash(tone)):
        for ink in (colors.text, colors.muted, colors.of(tone)):
            assert contrast(ink, ground) >= 4.5
    assert contrast("white", colors.accent) >= 4.5
