"""Makes `edited.db.gz`: release 0.1.0's database after edits, which had no command.

Run it with that release's Python, in the folder where `make.sh` ran: edit_0_1_0.py FOLDER
"""

import gzip
import os
import sys
from importlib import import_module
from pathlib import Path

os.environ["HUELLITAS_HOME"] = str(home := Path("huellitas").absolute())
by_hand, importing, settings, kinds, progress = (
    import_module(f"huellitas_desktop.{name}")
    for name in (
        "services.by_hand",
        "services.importing",
        "services.settings",
        "kinds",
        "core.progress",
    )
)
workspace, nothing = settings.open_workspace(), progress.Progress()
for edit, *given in (
    (by_hand.correct, kinds.PRODUCTS, "007", {"sku": "A7", "name": "Arnés chico"}),
    (by_hand.merge, ["A7", "B2"]),
    (by_hand.delete, kinds.PRODUCTS, ["C3"]),
):
    run = importing.import_source(workspace, *edit(workspace, *given, nothing), nothing)
    assert run.status == "loaded", run.message
(Path(sys.argv[1]) / "edited.db.gz").write_bytes(
    gzip.compress((home / "huellitas.db").read_bytes(), mtime=0)
)
