"""The names that sheets and files give to the systems, or to the parts of a set."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from desktop_app.data.cases.matching import Matcher
from desktop_app.data.naming import split_title
from desktop_app.data.roles import Role
from desktop_app.data.sheets import Source
from desktop_app.data.systems.holdings import Holding
from desktop_app.problems import Problem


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
        return files, unscoped
    if len(sources) > 1 and len(set(sheets)) < len(sheets) and not apart:
        return files, sheets
    uppers = [held.parts[0].series.above for held in holdings]
    captions = [held.roles.table.caption for held in holdings]
    titles = [split_title(held.parts[0].series.title)[0] for held in holdings]
    both = [f"{file} · {sheet}" for file, sheet in zip(files, sheets, strict=True)]
    return _apart(sheets, both, uppers, captions, titles), unscoped


def file_stem(source: Source) -> str:
    return PurePath(source.name).stem if source.path or "." in source.name[-11:] else source.name


def _apart(*spellings: Sequence[str]) -> list[str]:
    """The first way of naming some things that tells them all apart; failing that, they are numbered."""
    fitting = (names for names in spellings if all(names) and len(set(names)) == len(names))
    return list(next(fitting, [f"{name} ({at + 1})" for at, name in enumerate(spellings[0])]))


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
