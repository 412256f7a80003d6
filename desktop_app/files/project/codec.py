"""Frozen dataclasses to and from JSON in a zip, guided and checked by their type hints.

A dataclass is an object, a mapping a list of pairs, and a range its two ends. A long list goes to an entry
of its own, a batch to a line, so that no single call into `json` keeps other threads waiting.
"""

import io
import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import islice
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints
from zipfile import ZipFile

from desktop_app.data.sheets import Cell, Sheet

_LONGEST_INLINE = 100
_BATCH = 1000
_PLAIN = {str, float, int, bool, NoneType}


class Encoder:
    """Sheets in `known` are stored elsewhere, and written as their position in it."""

    def __init__(
        self, archive: ZipFile, name: str, known: Sequence[Sheet], advance: Callable[[int], None]
    ) -> None:
        self._archive, self._name, self._advance = archive, name, advance
        self._known = {sheet: position for position, sheet in enumerate(known)}
        self._parts = 0

    def write(self, value: object) -> None:
        self._archive.writestr(f"{self._name}.json", json.dumps(self._encoded(value)))

    def _encoded(self, value: Any) -> Any:
        if isinstance(value, str | float | int | None):
            return value
        if isinstance(value, Sheet) and value in self._known:
            return self._known[value]
        if is_dataclass(value):
            return {field.name: self._encoded(getattr(value, field.name)) for field in fields(value)}
        if isinstance(value, range):
            return [int(value.start), int(value.stop)]
        if isinstance(value, Collection):
            return self._listed(value.items() if isinstance(value, Mapping) else value)
        return value.item()  # one of numpy's numbers

    def _listed(self, items: Collection[Any]) -> Any:
        if len(items) <= _LONGEST_INLINE:
            return [self._encoded(item) for item in items]
        self._parts += 1
        name = f"{self._name}/{self._parts}.jsonl"
        # A zip takes one entry at a time, so items that may hold long lists of their own are encoded first.
        encoded = is_dataclass(next(iter(items)))
        rest = iter([self._encoded(item) for item in items] if encoded else items)
        with self._archive.open(name, "w", force_zip64=True) as entry:
            while batch := list(islice(rest, _BATCH)):
                if not (encoded or set(map(type, batch)) <= _PLAIN):
                    batch = [self._encoded(item) for item in batch]
                entry.write(json.dumps(batch, separators=(",", ":")).encode() + b"\n")
                self._advance(len(batch))
        return {"part": name}


class Decoder:
    """Raises ValueError, TypeError or LookupError on anything that does not fit the hints."""

    def __init__(self, archive: ZipFile, known: Sequence[Sheet], advance: Callable[[int], None]) -> None:
        self._archive, self._known, self._advance = archive, known, advance

    def read(self, name: str, hint: Any) -> Any:
        return self._decoded(_parsed(self._archive.read(f"{name}.json")), hint)

    def _decoded(self, stored: Any, hint: Any) -> Any:
        if isinstance(hint, UnionType):
            hint = _fitting(stored, get_args(hint))
        if hint in _PLAIN:
            return float(stored) if _fitting(stored, (hint,)) is float else stored
        if hint is Sheet and isinstance(stored, int):
            return self._known[stored]
        if hint is range:
            return range(*stored)
        if is_dataclass(hint):
            hints = _hints(hint)  # type: ignore[arg-type]
            values = {name: self._decoded(value, hints[name]) for name, value in dict.items(stored)}
            return hint(**values)  # type: ignore[operator]
        return self._collection(stored, get_origin(hint), get_args(hint))

    def _collection(self, stored: Any, kind: Any, hints: tuple[Any, ...]) -> Any:
        if kind is Mapping:
            return {
                self._decoded(key, hints[0]): self._decoded(value, hints[1])
                for batch in self._batches(stored)
                for key, value in batch
            }
        if kind is tuple and hints[-1] is not ...:
            return tuple(self._decoded(*pair) for pair in zip(stored, hints, strict=True))
        items: list[Any] = []
        for batch in self._batches(stored):
            if hints[0] == Cell and set(map(type, batch)) <= {str, float}:
                items += map({}.setdefault, batch, batch)  # equal cells share one object
            else:
                items += (self._decoded(item, hints[0]) for item in batch)
        return frozenset(items) if kind is frozenset else tuple(items)

    def _batches(self, stored: Any) -> Iterator[list[Any]]:
        if isinstance(stored, list):
            yield stored
            return
        with self._archive.open(stored["part"]) as entry:
            for line in io.BufferedReader(entry, 1 << 16):  # type: ignore[type-var]
                yield _parsed(line)
                self._advance(len(line))


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _fitting(stored: Any, hints: tuple[Any, ...]) -> Any:
    for hint in hints:
        if hint is type(stored) or (hint is float and type(stored) is int):
            return hint
        if hint not in _PLAIN and isinstance(stored, list | dict):
            return hint
    raise TypeError(f"Found {type(stored)} in place of {hints}.")


def _parsed(text: bytes) -> Any:
    return json.loads(text, parse_constant=int)  # int refuses NaN and Infinity
