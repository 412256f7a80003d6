"""Classifier (ROC): how well scores pick out cases, with ties kept in view."""

from desktop_app.analyses.analysis import CONFIDENCE, Analysis
from desktop_app.analyses.classifier import fields
from desktop_app.analyses.classifier.choices import pickers
from desktop_app.analyses.classifier.columns import NEEDS
from desktop_app.analyses.classifier.report import run

ANALYSIS = Analysis(
    fields=(
        fields.LABEL,
        fields.POSITIVE,
        fields.SCORE,
        fields.VERSUS,
        fields.CUTOFF,
        fields.PREVALENCE,
        fields.LEVELS,
        fields.LOWER_IS_POSITIVE,
        fields.VERSUS_REVERSED,
        fields.SHUFFLE,
        CONFIDENCE,
    ),
    run=run,
    pickers=pickers,
    needs=NEEDS,
)
