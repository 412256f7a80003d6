import threading

import shiboken6
from PySide6.QtCore import QObject

from desktop_app.ui.worker import Worker


def test_a_window_may_close_just_as_its_work_ends(qapp):
    results = []
    for number in range(500):
        owner = QObject()
        worker = Worker(owner)
        worker.run(lambda _, number=number: number, results.append)
        worker.wait()
        shiboken6.delete(owner)

    assert results == list(range(500))


def test_only_the_newest_answer_arrives_and_on_the_main_thread(qtbot):
    worker, go, arrived = Worker(), threading.Event(), []

    def note(result):
        arrived.append((result, threading.current_thread()))

    worker.run(lambda _: go.wait(), note)
    worker.replace(lambda _: "newest", note)
    go.set()
    qtbot.waitUntil(lambda: not worker.busy)

    assert arrived == [("newest", threading.main_thread())]
