"""Reads a block of CSV with Arrow, where that is certain to give what the `csv` module would.

That is, where each line is one record, all are equally wide, and every quote is where it belongs.
"""

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from huellitas_desktop.base import limits
from huellitas_desktop.values.coded import Coded


def read(block: str, separator: str) -> list[Coded] | None:
    """Its columns, or None if it is not that plain."""
    if not separator.isascii() or block.startswith("\ufeff"):  # Arrow would drop the mark
        return None
    data, mark = block.encode(errors="surrogatepass"), rf"\x{ord(separator):02x}"
    cell = rf'(?:"(?:(?:[^" \r\n]|"")(?:[^"\r\n]|"")*)?"| *(?:[^" {mark}\r\n][^{mark}\r\n]*)?)'
    plain = rf"\A(?:{cell}(?:{mark}{cell})+(?:\r\n|\r|\n|\z))*\z"
    if not pc.match_substring_regex(pa.scalar(data, pa.large_binary()), plain).as_py():
        return None
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(data),
            read_options=pyarrow.csv.ReadOptions(
                use_threads=False, block_size=len(data) + 1, autogenerate_column_names=True
            ),
            parse_options=pyarrow.csv.ParseOptions(delimiter=separator),
            convert_options=pyarrow.csv.ConvertOptions(column_types=_AS_TEXT),
        )
    except pa.ArrowInvalid:
        return None
    if table.num_columns > limits.COLUMNS.most:
        return None
    columns = (column.combine_chunks() for column in table.columns)
    return [Coded(one.indices.to_numpy(), pc.ascii_ltrim(one.dictionary, " ")) for one in columns]


_AS_TEXT = pa.schema(
    (f"f{at}", pa.dictionary(pa.int32(), pa.large_string())) for at in range(limits.COLUMNS.most)
)
