"""The manual, inside the app."""

from itertools import product

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QImage, QTextBlockFormat, QTextCursor, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from desktop_app.files.bundled import bundled
from desktop_app.ui.theme import THEME
from desktop_app.ui.widgets.basic import button
from desktop_app.ui.widgets.layouts import row, stack

CONTENTS = "README.md"
_PICTURE_WIDTH = 720


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Tellapart Help")
        self.resize(800, 660)
        self.page = QTextBrowser()
        self.page.setProperty("role", "plain")
        self.page.setAccessibleName("The manual")
        self.page.document().setDocumentMargin(18)
        self.page.sourceChanged.connect(self._typeset)
        links = button("Back", self.page.backward), button("Contents", lambda: self.open_page(CONTENTS))
        self.setLayout(
            stack(row(*links, None, button("Close", self.close), margins=(16, 12, 16, 0)), self.page)
        )

    def open_page(self, name: str) -> None:
        self.page.setSource(QUrl.fromLocalFile(bundled("docs") / name))
        self.show()
        self.raise_()
        self.activateWindow()
        self.page.setFocus()

    def _typeset(self) -> None:
        """Qt's Markdown comes with tight lines, heavy tables and pictures at their full size."""
        document = self.page.document()
        block = document.begin()
        while block.isValid():
            cursor, spacing = QTextCursor(block), QTextBlockFormat()
            spacing.setTopMargin(
                16 if block.blockFormat().headingLevel() else block.blockFormat().topMargin()
            )
            if block.text() == "\ufffc":
                self._fit_picture(cursor)
            else:
                spacing.setLineHeight(120, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
            cursor.mergeBlockFormat(spacing)
            block = block.next()
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                _rule_off(table)

    def _fit_picture(self, cursor: QTextCursor) -> None:
        cursor.movePosition(QTextCursor.MoveOperation.Right, QTextCursor.MoveMode.KeepAnchor)
        picture = cursor.charFormat().toImageFormat()
        image = QImage(self.page.source().resolved(QUrl(picture.name())).toLocalFile())
        if not image.isNull():
            picture.setWidth(min(image.width(), _PICTURE_WIDTH))
            cursor.setCharFormat(picture)


def _rule_off(table: QTextTable) -> None:
    look = table.format()
    look.setCellPadding(5)
    look.setBorder(0)
    table.setFormat(look)
    for down, across in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(down, across)
        edge = cell.format().toTableCellFormat()
        edge.setBottomBorder(1)
        edge.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        edge.setBottomBorderBrush(QColor(THEME.colors.line))
        cell.setFormat(edge)
