"""The runs behind the verdict, for the grid and the workbook, and the formulas that check it."""

import math

import numpy as np

from desktop_app.analyses.runs.study import Study
from desktop_app.data.results import Results
from desktop_app.report.cases import Cases
from desktop_app.report.model import Audit
from desktop_app.report.tables import Figure, Table, TableColumn
from desktop_app.stats.welch import TTest

ROLES = ("baseline", "candidate")


def cases_of(study: Study, results: Results) -> Cases:
    def table() -> Table:
        columns = [TableColumn("run", "Run", [results.case_name(run) for run in range(results.case_count)])]
        for role, side in zip(ROLES, study.sides, strict=True):
            values = [None if math.isnan(value) else value for value in np.asarray(side.by_run).tolist()]
            columns.append(TableColumn(role, side.name, values, study.unit.score_style))
        return Table("cases", "Cases", tuple(columns))

    placements = tuple(placement for grades in results.grades.values() for placement in grades.placements)
    roles = dict(zip(results.grades, ROLES, strict=True))
    return Cases(results.case_count, results.case_name, {}, placements, roles, table, status_title="")


def audits_of(study: Study, test: TTest | None, figures: tuple[Figure, ...]) -> tuple[Audit, ...]:
    if study.results:
        functions = (("runs", "COUNT"), ("mean", "AVERAGE"), ("sd", "STDEV"))
        formulas = {
            f"{role}_{name}": f"{function}([{role}])" for role in ROLES for name, function in functions
        }
    else:
        formulas = {
            f"{role}_{name}": f"{{{role}-{name}}}" for role in ROLES for name in ("runs", "mean", "sd")
        }
    formulas["difference"] = "{candidate_mean}-{baseline_mean}"
    if test:
        a, b = (f"{{{role}_sd}}^2/{{{role}_runs}}" for role in ROLES)
        formulas["standard_error"] = f"SQRT({a}+{b})"
        formulas["t"] = "{difference}/{standard_error}"
        welch = f"{{standard_error}}^4/(({a})^2/({{baseline_runs}}-1)+({b})^2/({{candidate_runs}}-1))"
        formulas["df"] = f"IF(MIN({{baseline_runs}},{{candidate_runs}})=2,1,{welch})"
        formulas["p_value"] = "BETADIST({df}/({df}+{t}^2),{df}/2,0.5)"  # TDIST would round df down
    known = {figure.name: figure for figure in figures if figure.value is not None}
    return tuple(Audit(known[name], formula) for name, formula in formulas.items() if name in known)
