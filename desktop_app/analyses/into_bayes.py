"""The button that opens the Bayes calculator on a test that another pane has measured."""

from desktop_app.analyses import bayes
from desktop_app.analyses.calculating import typed_rate
from desktop_app.report.actions import Action


def into_bayes(prevalence: float, sensitivity: float, specificity: float) -> Action:
    rates = {bayes.PREVALENCE: prevalence, bayes.SENSITIVITY: sensitivity, bayes.SPECIFICITY: specificity}
    settings = {field.name: typed_rate(rate, 6) for field, rate in rates.items()}
    return Action("Carry into Bayes", "bayes", settings)
