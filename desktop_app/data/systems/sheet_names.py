"""The names that sheets and files give to the systems, or to the parts of a set."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from desktop_app.data import vocabulary as vocab
from desktop_app.data.cases.matching import Matcher
from desktop_app.data.naming import is_system_like, split_title
from desktop_app.data.roles import Role
from desktop_app.data.sheets import Source, cell_text
from desktop_app.data.systems.holdings import Holding
from desktop_app.data.words import only
from desktop_app.problems import Problem

_UNNAMED = re.compile(r"(Sheet|Tabelle|Feuil|Hoja|Planilha|Лист|工作表|シート) ?\d+")


def table_names(holdings: Sequence[Holding], *, apart: bool = False) -> tuple[list[str], list[str]]:
    """The system that each table stands for, and its part of the set where a system has several."""
    sources = list(dict.fromkeys(held.source for held in holdings))
    file_of = dict(zip(sources, _file_names(sources), strict=True))
    files, sheets = [file_of[held.source] for held in holdings], [held.roles.table.name for held in holdings]
    stated, unscoped = [held.source.system for held in holdings], [""] * len(holdings)
    if any(stated) and not apart:
        names = [name or file for name, file in zip(stated, files, strict=True)]
        pairs = list(zip(names, sheets, strict=True))
        twice = {name for name, sheet in pairs if pairs.count((name, sheet)) > 1}
        twice |= {name for name in names if _ask_the_same([h for h in holdings if h.source.system == name])}
        names = [file if name in twice else name for name, file in zip(names, files, strict=True)]
        return names, sheets if len(set(names)) < len(names) else unscoped
    if len(sources) == len(holdings):
        return (None if apart else _by_folder(sources)) or (files, unscoped)
    if len(sources) > 1 and len(set(sheets)) < len(sheets) and not apart:
        return files, sheets
    uppers = [held.parts[0].series.above for held in holdings]
    captions = [held.roles.table.caption for held in holdings]
    titles = [split_title(held.parts[0].series.title)[0] for held in holdings]
    both = [f"{file} · {sheet}" for file, sheet in zip(files, sheets, strict=True)]
    told = [list(map(_stated_system, holdings)), captions] if all(map(_UNNAMED.fullmatch, sheets)) else []
    return _apart(*told, sheets, both, uppers, captions, titles), unscoped


def _stated_system(held: Holding) -> str:
    """What a column such as `Model` says on every row."""
    named = (set(s.profile.sample) for s in held.roles.of if only(s.header, vocab.SYSTEM))
    return next((cell_text(*cells) for cells in named if len(cells) == 1), "")


def _by_folder(sources: Sequence[Source]) -> tuple[list[str], list[str]] | None:
    """Systems and parts, in `old/math.csv, old/code.csv, new/math.csv…`, or the other way round."""
    stems, folders = [file_stem(s) for s in sources], [PurePath(s.path).parent.name for s in sources]
    if not all(1 < len(set(names)) < len(names) for names in (stems, folders)):
        return None
    for systems, parts in ((folders, stems), (stems, folders)):
        if all(map(is_system_like, systems)) and not any(map(is_system_like, parts)):
            return systems, parts
    return None


def file_stem(source: Source) -> str:
    return PurePath(source.name).stem if source.path or "." in source.name[-11:] else source.name


def _apart(*spellings: Sequence[str]) -> list[str]:
    """The first way of naming some things that tells them all apart; failing that, they are numbered."""
    fitting = (names for names in spellings if all(names) and len(set(names)) == len(names))
    return list(next(fitting, [f"{name} ({at + 1})" for at, name in enumerate(max(spellings, key=all))]))


def _file_names(sources: Sequence[Source]) -> list[str]:
    stems, paths = [file_stem(source) for source in sources], [PurePath(source.path) for source in sources]
    folders = [path.parent.name for path in paths]
    both = [f"{folder}/{stem}" for folder, stem in zip(folders, stems, strict=True)]
    return _apart(
        stems, folders, both, [path.parent.parent.name for path in paths], [s.name for s in sources]
    )


def _ask_the_same(holdings: Sequence[Holding]) -> bool:
    return len(holdings) > 1 and all(held.roles.questions for held in holdings) and share_cases(holdings)


def share_cases(holdings: Sequence[Holding]) -> bool:
    """Whether the tables hold the same cases. Without ids nobody can tell, so they may."""
    matcher = Matcher([replace(held.parts[0], system=str(at)) for at, held in enumerate(holdings)])
    try:
        match = matcher.match()
    except Problem:
        return True
    texts = [across for across in matcher.across(Role.QUESTION, Role.ID) if not across[0].profile.has_values]
    differ = texts and not any(matcher.shared(matcher.on(across).keys) for across in texts[:3])
    return bool(matcher.shared(match.keys)) and not differ
