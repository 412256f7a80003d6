from itertools import zip_longest

from desktop_app.data.sheets import Column


def columns_of(rows):
    return tuple(Column(cells) for cells in zip_longest(*rows, fillvalue=""))
