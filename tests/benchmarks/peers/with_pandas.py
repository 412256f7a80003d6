"""The script that an expert would write with pandas and statsmodels. It reads only the columns it needs."""

import json
import sys

import pandas as pd
from statsmodels.stats.contingency_tables import mcnemar

path, needed = sys.argv[1], ["old_passed", "new_passed"]
if path.endswith(".xlsx"):
    results = pd.read_excel(path, engine="calamine", usecols=needed)
elif path.endswith(".csv"):
    results = pd.read_csv(path, usecols=needed, dtype="category")
else:
    results = pd.read_json(path, lines=True, dtype=False)
old, new = (results[column] == "Pass" for column in needed)
fixed, broken = int((new & ~old).sum()), int((old & ~new).sum())
p_value = mcnemar([[0, broken], [fixed, 0]], exact=True).pvalue
print(json.dumps({"figures": {"cases": len(old), "fixed": fixed, "broken": broken, "p_value": p_value}}))
