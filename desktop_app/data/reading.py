"""The reading: each choice that was made, in words, with the options that change it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from desktop_app.data import choices as flags
from desktop_app.data.cases.matching import Match, matched_on
from desktop_app.data.cases.retests import RETEST_OPTIONS
from desktop_app.data.cases.row_order import PAIRINGS
from desktop_app.data.cases.scope import scope_text
from desktop_app.data.judging import Judging
from desktop_app.data.kinds import Kind, Sense
from desktop_app.data.naming import is_measure
from desktop_app.data.roles import Role, Roles
from desktop_app.data.roles.by_context import crosses
from desktop_app.data.systems.across_sheets import SHEET_OPTIONS, Arrangement
from desktop_app.data.systems.in_columns import AGAINST_KEY, resembles
from desktop_app.data.systems.parts import Part
from desktop_app.data.values.cells import Said, word_choice
from desktop_app.data.values.direction import HIGHER, LOWER
from desktop_app.data.values.grading import Graded
from desktop_app.data.values.numbers import decimal_mark, has_commas
from desktop_app.data.values.under_test import AFRESH, COMBINED, criteria, measure_options
from desktop_app.data.words import all_quoted, quoted
from desktop_app.numerals import counted, exact
from desktop_app.problems import Choice, Option, Settings

MOST_OPTIONS = 40
# A new layout replaces whatever was said about the last one.
NEW_LAYOUT: Settings = {
    flags.LAYOUT.name: "",
    flags.SYSTEM.name: (),
    flags.SYSTEM_COLUMN.name: (),
    flags.WINNER.name: "",
    flags.METRIC.name: "",
}


def layout_line(roles: Roles, parts: Sequence[Part]) -> Choice:
    systems = list(dict.fromkeys(part.system for part in parts))
    labels = dict(flags.LAYOUT.options)
    options = [Option(label, {**NEW_LAYOUT, flags.LAYOUT.name: value}) for value, label in labels.items()]
    for series in [
        s for s in roles.of if s.kind is Kind.WORDS or roles.of[s] in (Role.SYSTEM, Role.REPEAT, Role.DATE)
    ][:MOST_OPTIONS]:
        options.append(
            Option(f"Systems in {quoted(series.title)}", {**NEW_LAYOUT, flags.SYSTEM.name: (series.title,)})
        )
    if winner := roles.first(Role.WINNER):
        options.append(Option(label := "Winners", {**NEW_LAYOUT, flags.WINNER.name: winner.title}))
        text = (
            f"{quoted(winner.title)} names each case’s winner. A win counts as a pass; in a tie neither wins."
        )
    elif columns := roles.having(Role.SYSTEM):
        text = f"Each row’s system is named in {all_quoted([series.title for series in columns])}."
        label = f"Systems in {quoted(columns[0].title)}"
    elif len(systems) > 1 and roles.table.turned:
        text, label = (
            f"The systems are in rows, and the cases in columns: {all_quoted(systems)}.",
            labels["rows"],
        )
    elif len(systems) > 1:
        text, label = f"The systems are in columns: {all_quoted(systems)}.", labels["columns"]
    else:
        text = (
            f"The results are all of one system, {quoted(systems[0])}."
            if systems
            else "No results were found."
        )
        label = labels["sheets"]
    return Choice(text, tuple(options), label)


def two_systems_question(roles: Roles) -> Choice | None:
    if roles.having(Role.SYSTEM):
        return None
    cases = roles.questions[:1] or roles.having(Role.ID) or roles.table.series[:1]
    for series in roles.having(Role.SLICE, Role.RESULT, Role.REPEAT, Role.DATE, Role.OTHER)[:MOST_OPTIONS]:
        few = len(set(series.profile.sample)) <= 10 and not is_measure(series.title)
        if few and crosses(series, cases, share=0.9):
            option = Option("Compare them", {**NEW_LAYOUT, flags.SYSTEM.name: (series.title,)})
            return Choice(f"Or does {quoted(series.title)} name the systems?", (option,))
    valued = [series for series in roles.of if series.profile.graded or roles.of[series] is Role.RESULT]
    for kind in (Kind.PASS_FAIL, Kind.NUMBER):
        pair = [series for series in valued if series.kind is kind]
        if len(pair) == 2 and (kind is Kind.PASS_FAIL or resembles(*pair)):
            titles = tuple(series.title for series in pair)
            option = Option("Compare them", {**NEW_LAYOUT, flags.SYSTEM_COLUMN.name: titles})
            return Choice(f"Or are {all_quoted(titles)} the results of two systems?", (option,))
    return None


def sheets_line(arrangement: Arrangement) -> Iterator[Choice]:
    texts = {
        "versions": "The sheets or files are versions to compare.",
        "parts": "The sheets or files are parts of one set.",
        "repeats": "The sheets or files are repeats of the same cases.",
    }
    if arrangement.sheets_are:
        yield Choice(
            texts[arrangement.sheets_are],
            SHEET_OPTIONS,
            dict(flags.SHEETS_ARE.options)[arrangement.sheets_are],
        )


def measure_picker(judging: Judging, *, settled: bool) -> Choice:
    options = measure_options(judging.candidates, criteria(judging.candidates))
    if not settled:
        return Choice(flags.METRIC.label, options)
    return Choice(
        flags.METRIC.label,
        options,
        COMBINED[judging.combined] if judging.combined else judging.tested[0].name,
    )


def measure_line(judging: Judging) -> Choice:
    picker = measure_picker(judging, settled=True)
    parts = judging.matcher.parts
    columns = all_quoted([part.series.title for part in parts])
    if judging.combined:
        names = all_quoted([one.name for one in judging.tested])
        text = f"{picker.chosen}: {names}. A blank criterion does not count."
    elif parts[0].measure == AGAINST_KEY and (key := parts[0].roles.first(Role.KEY)):
        text = f"An answer in {columns} passes when it equals {quoted(key.title)}, whatever its letter case."
        off = Option("No answer key", {flags.EXPECTED.name: flags.NONE, flags.METRIC.name: ""})
        return Choice(text, (*picker.options, off), picker.chosen)
    else:
        text = f"Judged by {columns}."
    return Choice(text, picker.options, picker.chosen)


def direction(graded: Graded) -> Choice:
    """Which way is good, labelled in the file's own words."""
    said = {word.sense: word.text for word in graded.words}
    if not graded.yes_or_no:
        labels = ("Higher is better", "Lower is better")
    elif Sense.YES in said or Sense.NO in said:
        labels = (f"{said.get(Sense.YES, 'Yes')} is a pass", f"{said.get(Sense.NO, 'No')} is a pass")
    elif all(own.judged[own.numbers == own.numbers].all() for own in graded.values):
        return Choice("Good is", (Option("Pass", HIGHER),), "Pass")
    else:
        labels = ("1 is a pass", "0 is a pass")
    chosen = None if graded.doubt else labels[graded.lower]
    return Choice("Good is", (Option(labels[0], HIGHER), Option(labels[1], LOWER)), chosen)


def cautions(judging: Judging) -> Iterator[str]:
    for graded in judging.graded:
        if graded.measure.direction_guessed:
            name = f" for {quoted(graded.parts[0].measure)}" if graded.parts[0].measure else ""
            way = direction(graded).options[0].label.removesuffix(" is a pass")
            taken = f"{way} counts as a pass" if graded.yes_or_no else "higher counts as better"
            yield f"Nothing says which way is good{name}, so {taken}. If that is wrong, change “Good is”."


def value_lines(judging: Judging) -> Iterator[Choice]:
    first = judging.graded[0]
    way = direction(first)
    if len(way.options) > 1 and not judging.combined:
        worded = any(word.sense in (Sense.YES, Sense.NO) for word in first.words)
        text = f"{'No' if first.lower else 'Yes'} is the good answer." if worded else f"{way.chosen}."
        yield Choice(text if way.chosen else "Nothing says which way is good.", way.options, way.chosen)
    if first.pass_mark is not None:
        text = f"A case passes at {exact(first.pass_mark)} or {'less' if first.lower else 'more'}."
        yield Choice(
            text, (Option("No pass mark", {flags.PASS_AT.name: ""}),), typed=(flags.PASS_AT.name, "")
        )
    columns = [part.series.column for part in first.parts]
    if not first.yes_or_no and any(map(has_commas, columns)) and not any(map(decimal_mark, columns)):
        labels = dict(flags.DECIMAL_MARK.options)
        label = labels[flags.DECIMAL_MARK.get(first.parts[0].roles.settings) or "."]
        options = tuple(Option(text, {flags.DECIMAL_MARK.name: mark}) for mark, text in labels.items())
        yield Choice(f"The comma in a number is {label.lower()}.", options, label)
    for system, divisor in flags.SCALE.get(judging.choices).items():
        text = f"The scores of {quoted(system)} are " + (
            "taken as they are." if divisor == "1" else f"divided by {divisor}."
        )
        yield Choice(text, (Option("Ask again", {flags.SCALE.name: (f"{system}=",)}),))
    lines = {
        word.text.casefold(): _word_line(word, graded) for graded in judging.graded for word in graded.words
    }
    yield from list(lines.values())[:MOST_OPTIONS]


def _word_line(word: Said, graded: Graded) -> Choice:
    sense = word.sense
    if sense in (Sense.YES, Sense.NO):
        sense = Sense.PASS if (sense is Sense.YES) != graded.lower else Sense.FAIL
    meanings = {
        Sense.PASS: "is a pass",
        Sense.FAIL: "is a failure",
        Sense.MISSING: "is a missing result",
        Sense.ERROR: "means that the system gave no answer",
    }
    name = "A blank" if word.text == flags.BLANK else quoted(word.text)
    meaning = meanings.get(sense) or f"counts as {exact(word.worth)}"
    return word_choice(replace(word, sense=sense), f"{name} {meaning} ({counted(word.count, 'cell')}).")


def match_picker(tables: Sequence[Roles], match: Match | None, separate: bool) -> Choice:
    skipped = (Role.RESULT, Role.PREDICTION, Role.SYSTEM, Role.WINNER, Role.IGNORED)
    titles = [s.title for s, role in tables[0].of.items() if role not in skipped and s.kind is not Kind.BLANK]
    shared = [title for title in titles if all(roles.table.named(title) for roles in tables)][:MOST_OPTIONS]
    options = {title: matched_on(title) for title in shared}
    options["Row order"] = PAIRINGS[0].settings
    if separate:
        options["Separate sets"] = PAIRINGS[1].settings
    chosen = None
    if match:
        chosen = " + ".join(match.titles) or (
            "Separate sets" if separate and not match.keys.count else "Row order"
        )
        options.setdefault(chosen, {flags.ID.name: tuple(match.titles), flags.PAIR_BY.name: ""})
    return Choice(
        flags.ID.label, tuple(Option(label, settings) for label, settings in options.items()), chosen
    )


def match_line(judging: Judging) -> Choice:
    match, separate = judging.cases.match, len(judging.matcher.sides) > 1
    picker = match_picker(judging.matcher.tables, match, separate)
    if match.by:
        verb = "matched on" if len(judging.systems) > 1 else "named by"
        text = f"Cases are {verb} {all_quoted(match.titles)}{match.why}."
    elif separate:
        text = (
            "Cases are paired by row order." if match.keys.count else "The systems’ cases are separate sets."
        )
    else:
        text = "Each row is one case."
    return Choice(text, picker.options, picker.chosen)


def case_lines(judging: Judging) -> Iterator[Choice]:
    cases = judging.cases
    first = cases.tables[0]
    offered = [s.title for s in first.having(Role.GROUP, Role.SLICE, Role.ID, Role.QUESTION, Role.OTHER)]
    offered = [title for title in offered if [title] != cases.match.titles][:MOST_OPTIONS]
    options = (
        Option("No groups", {flags.GROUP.name: flags.NONE}),
        *(Option(t, {flags.GROUP.name: t}) for t in offered),
    )
    if cases.groups:
        groups = counted(len(cases.groups.names), "group")
        text = f"Cases with the same {quoted(cases.groups.title)} are related: {groups}."
        yield Choice(text, options, cases.groups.title)
    elif first.having(Role.GROUP, Role.SLICE):
        yield Choice("The cases are not grouped.", options, "No groups")
    if cases.conditions:
        yield scope_line(scope_text(cases.conditions))
    for case, reason in list(cases.set_aside.items())[:MOST_OPTIONS]:
        back = Option("Put it back", {flags.LEAVE_OUT.name: (f"{cases.name(case)}=",)})
        yield Choice(f"You left out {quoted(cases.name(case))}: {reason}", (back,))
    if ignored := flags.IGNORE.get(judging.choices):
        yield Choice(
            f"You chose to ignore {all_quoted(ignored)}.",
            (Option("Ignore nothing", {flags.IGNORE.name: ()}),),
        )


def scope_line(scope: str) -> Choice:
    return Choice(f"Only rows where {scope} are judged.", (Option("Judge all rows", {flags.ONLY.name: ()}),))


def retest_line(judging: Judging) -> Iterator[Choice]:
    if judging.measured[2]:
        label = dict(flags.RETESTS.options)[flags.RETESTS.get(judging.choices) or "average"]
        yield Choice(f"Where a case was tested again, {label.lower()} counts.", RETEST_OPTIONS, label)


def column_options(roles: Roles, title: str, choices: Settings) -> tuple[Option, ...]:
    """What a column could be used as."""
    series = next(series for series in roles.table.series if series.title == title)
    ignored, ids, systems = (field.get(choices) for field in (flags.IGNORE, flags.ID, flags.SYSTEM_COLUMN))
    if title in ignored:
        return (
            Option("Stop ignoring this column", {flags.IGNORE.name: tuple(t for t in ignored if t != title)}),
        )
    options: dict[str, Settings] = {"Judge by this column": {**AFRESH, flags.METRIC.name: title}}
    if title in systems:
        options["This column is not a system"] = {
            flags.SYSTEM_COLUMN.name: tuple(t for t in systems if t != title)
        }
    else:
        options["This column is a system’s results"] = {
            **NEW_LAYOUT,
            flags.SYSTEM_COLUMN.name: (*systems, title),
        }
    options["Match rows by this column"] = matched_on(title)
    if ids and title not in ids:
        options["Match rows by this column too"] = {flags.ID.name: (*ids, title)}
    options["Group cases by this column"] = {flags.GROUP.name: title}
    if len(set(series.profile.sample)) <= 100:
        options["This column names each row’s system"] = {**NEW_LAYOUT, flags.SYSTEM.name: (title,)}
        options["This column names each case’s winner"] = {**NEW_LAYOUT, flags.WINNER.name: title}
    options["Use as the answer key"] = {**AFRESH, flags.EXPECTED.name: title}
    options["Ignore this column"] = {flags.IGNORE.name: (*ignored, title)}
    return tuple(Option(label, settings) for label, settings in options.items())
