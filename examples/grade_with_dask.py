"""Grade a partitioned table of replies on a Dask cluster.

Usage: python grade_with_dask.py 'replies/*.parquet' [SCHEDULER]
With no scheduler address, it starts a cluster on this machine.
"""

import sys

import dask.dataframe as dd
import pandas as pd
from dask.distributed import Client

import sudoku_check


def verdicts(part: pd.DataFrame) -> "pd.Series[str]":
    # Dask already keeps every core busy.
    grades = sudoku_check.grade_many(part["puzzle"], part["response"], threads=1)
    return pd.Series(grades.verdict, index=part.index, name="verdict", dtype=str)


if __name__ == "__main__":
    local = {"host": "127.0.0.1", "n_workers": 2, "dashboard_address": None}
    with Client(*sys.argv[2:3], **({} if sys.argv[2:] else local)):
        table = dd.read_parquet(sys.argv[1])
        counts = table.map_partitions(verdicts, meta=("verdict", str)).value_counts().compute()
    print(counts.sort_index().to_dict())
