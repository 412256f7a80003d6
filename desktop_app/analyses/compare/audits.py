"""Formulas over the Cases sheet, with which a spreadsheet works the figures out again."""

from collections.abc import Sequence

from desktop_app.analyses.compare.cases import LEFT_OUT_LABEL, result_words
from desktop_app.analyses.compare.study import Study
from desktop_app.analyses.method.trial import Design
from desktop_app.numerals import Style
from desktop_app.report.model import Audit
from desktop_app.report.tables import Figure
from desktop_app.stats.welch import is_nearly_flat

_JUDGED = f'[change],"<>{LEFT_OUT_LABEL}"'
_ROLES = ("baseline", "candidate")


def audits(study: Study, figures: Sequence[Figure]) -> tuple[Audit, ...]:
    if study.means is None:
        return ()
    known = {figure.name: figure for figure in figures}
    passed, failed = result_words(study)
    formulas = {"cases": f"COUNTIFS({_JUDGED})"}
    for role in _ROLES:
        formulas[f"{role}_score"] = f"AVERAGEIFS([{role}],{_JUDGED})"
        if study.is_binary:
            ones = f'[{role}],"{passed if study.passing else failed}"'
            formulas[f"{role}_score"] = f'COUNTIFS({ones},{_JUDGED})/COUNTIFS([{role}],"?*",{_JUDGED})'
    if not study.corrected:
        formulas["difference"] = "{candidate_score}-{baseline_score}"
    if study.is_binary and study.is_paired:
        formulas["fixed"] = f'COUNTIFS([baseline],"{failed}",[candidate],"{passed}")'
        formulas["broken"] = f'COUNTIFS([baseline],"{passed}",[candidate],"{failed}")'
    if study.comparison.matchup.as_ratio:
        formulas["ratio"] = "EXP(AVERAGE([step]))"
    found = [Audit(known[name], formula) for name, formula in formulas.items()]
    return (
        *found,
        *(
            _p_value(study, known["p_value"])
            if known["p_value"].value is not None and not study.corrected
            else ()
        ),
    )


def _p_value(study: Study, figure: Figure) -> tuple[Audit, ...]:
    trial, test = study.trial, study.t_test
    if study.comparison.rules.keep_checking:
        log_beta = "GAMMALN({fixed}+2)+GAMMALN({broken}+2)-GAMMALN({fixed}+{broken}+4)"
        return (Audit(figure, f"MIN(1,EXP(-(({{fixed}}+{{broken}})*LN(2)+{log_beta}+LN(6))))"),)
    if trial.design is Design.PAIRED_PASS_FAIL:
        return (Audit(figure, "MIN(1,2*BINOMDIST(MIN({fixed},{broken}),{fixed}+{broken},0.5,TRUE))"),)
    if test is None or trial.group_count:
        return ()
    if test.p_value != figure.value:
        figure = Figure(
            "t_p_value", "p-value of the t test, before the sign-flip test", test.p_value, Style.P_VALUE
        )
    if study.is_paired:
        return (Audit(figure, "TDIST(ABS(AVERAGE([step]))/STDEV([step])*SQRT({cases}),{cases}-1,2)"),)
    departs_from_welch = any(
        len(side) == 2 or is_nearly_flat(side) for side in (trial.baseline, trial.candidate)
    )
    return () if departs_from_welch else (Audit(figure, "TTEST([baseline],[candidate],2,3)"),)
