"""The script that an expert would write with polars and scipy.stats. It reads only the columns it needs."""

import json
import sys

import polars as pl
from scipy.stats import binomtest

path, needed = sys.argv[1], ["old_passed", "new_passed"]
if path.endswith(".xlsx"):
    results = pl.read_excel(path, columns=needed).lazy()
else:
    results = pl.scan_csv(path) if path.endswith(".csv") else pl.scan_ndjson(path)
old, new = (pl.col(column) == "Pass" for column in needed)
counts = results.select(cases=pl.len(), fixed=(new & ~old).sum(), broken=(old & ~new).sum())
figures = counts.collect().row(0, named=True)
figures["p_value"] = binomtest(figures["fixed"], figures["fixed"] + figures["broken"]).pvalue
print(json.dumps({"figures": figures}))
