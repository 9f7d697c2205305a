"""The other ways to load a file, each as a whole process: `rivals.py NAME FILE [URL]`."""

import sys
from pathlib import Path

KEY = ["sale_id", "sku"]


def with_dlt(file, url):
    import dlt
    import pyarrow.csv

    url = url.replace("@", ":unused@")  # it insists on a password
    on_server = url.startswith("postgresql")
    destination = dlt.destinations.postgres(url) if on_server else dlt.destinations.sqlalchemy(url)
    pipeline = dlt.pipeline(
        "sales",
        pipelines_dir="dlt",
        destination=destination,
        dataset_name="public" if on_server else "main",
    )
    table = pyarrow.csv.read_csv(file)
    pipeline.run(
        table,
        table_name="sales",
        write_disposition="merge",
        primary_key=KEY,
        loader_file_format="csv" if on_server else "parquet",
    )


def with_pandas(file, url):
    import pandas as pd

    rows = pd.read_csv(file)
    rows.to_sql("sales", url.replace("postgresql:", "postgresql+psycopg2:"), index=False)
    rows.to_csv(Path("backup.csv"), index=False)


def with_openpyxl(file):
    import pandas as pd

    pd.read_excel(file, engine="openpyxl")


if __name__ == "__main__":
    globals()[f"with_{sys.argv[1]}"](*sys.argv[2:])
