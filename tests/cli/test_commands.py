import json
import os
import subprocess
import sys

import pytest

from huellitas_desktop.importing import run as stages
from huellitas_desktop.services.workspace.settings import Settings, save_settings
from tests.support.command import run

LIST = "sku,name,price\nA,Arnés,10\n"


@pytest.mark.parametrize(
    ("text", "status", "outcome"),
    [
        (LIST, 0, "loaded"),
        (LIST + "B,Bol,x\n", 3, "loaded"),
        (LIST.replace("10", "x"), 1, "refused"),
        (LIST.replace("10", "1.500"), 1, "refused"),
    ],
)
def test_exit_statuses_and_a_dry_run_that_agrees(shop, text, status, outcome):
    dry = json.loads(run("import", shop.file(text), "--json", "--dry-run", status=status).stdout)
    real = json.loads(run("import", shop.file(text), "--json", status=status).stdout)
    assert (real["status"], real["run"], dry["run"], dry["problems"]) == (
        outcome,
        1,
        None,
        real["problems"],
    )
    assert json.loads(run("history", "--json").stdout) == [real]


def test_the_json_of_a_problem_and_a_change(shop):
    run("import", shop.file(LIST))
    result = json.loads(
        run("import", shop.file("sku,name,price\nA,,12\nB,Bol,doce\n"), "--json", status=3).stdout
    )
    assert result["changes"] == [{"key": "A", "field": "price", "old": "10.00", "new": "12.00"}]
    assert [result["problems"][0][key] for key in ("line", "field", "value", "code")] == [
        3,
        "price",
        "doce",
        "not-a-number",
    ]


def test_a_question_names_the_column_an_example_and_the_option(shop):
    result = run("import", shop.file(LIST.replace("10", "45.900")), status=1)
    assert result.stdout == ""
    assert all(part in result.stderr for part in ("“price”", "45.900", "--decimal ,"))


def test_every_answer_has_an_option(shop):
    text = "x\nA~Piña~45.900~03/04/2025\nA~Piña~?~03/04/2025\n".encode("cp850")
    options = (
        "--kind products --separator ~ --encoding cp850 --header-row none --quotes multiline --decimal , "
        "--date-order dmy --map sku=#1 --map name=#2 --map price=#3 --map counted_on=#4 --set stock=2 "
        "--empty ? --repeats first --only add --clear-empty --allow-renames"
    )
    run("import", shop.file(text[2:]), *options.split(), "--keep-all-lines")
    assert shop.table("products", "name", "price", "counted_on") == [
        ("Piña", "45900.00", "2025-04-03")
    ]


@pytest.mark.parametrize(
    "options",
    [
        "--map price",
        "--header-row 0",
        "--kind toys",
        "--encoding klingon",
        "--encoding hex",
        "--separator ab",
    ],
)
def test_wrong_usage(shop, options):
    run("import", shop.file(LIST), *options.split(), status=2)
    assert shop.history() == []


def test_standard_input_another_database_and_export(shop):
    database = f"sqlite:///{shop.folder / 'other.db'}"
    run("import", "-", "--db", database, input=LIST.replace(",", "\t").encode())
    assert "Arnés" in run("export", "products", "--db", database).stdout
    assert "Arnés" not in run("export", "products").stdout
    assert (
        "1 row written"
        in run("export", "products", "--db", database, "-o", shop.folder / "a.json").stderr
    )


def test_history_for_people(shop):
    assert "Nothing has been imported" in run("history").stderr
    run("import", shop.file(LIST + "B,Bol,doce\n", "mayo.csv"), status=3)
    assert "mayo.csv  (read 2, added 1, held 1)" in run("history").stdout
    assert "“doce” is not a number" in run("history", 1).stdout
    assert "There is no run 99999999999" in run("history", 99999999999, status=1).stderr


def test_a_fault_of_our_own_is_a_message_and_a_report(shop, monkeypatch):
    monkeypatch.setattr(stages, "change_set", lambda *_: 1 / 0)
    result = run("import", shop.file(LIST), "--json", status=1)
    (report,) = shop.workspace.home.glob("fault_*.txt")
    assert ("Traceback" in result.stderr, "ZeroDivisionError" in report.read_text()) == (
        False,
        True,
    )
    assert json.loads(result.stdout)["status"] == shop.history()[0].status == "failed"


def test_commands_need_neither_qt_nor_a_utf8_terminal(shop):
    code = "import sys; sys.modules['PySide6'] = None; from huellitas_desktop.__main__ import main; main()"
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    def call(*arguments):
        return subprocess.run(
            [sys.executable, "-c", code, *arguments],
            env=environment,
            capture_output=True,
            check=True,
        )

    call("import", shop.file(LIST))
    assert "Arnés".encode() in call("export", "products").stdout


def test_undo_explain_and_historys_filters(shop):
    for price in (10, 12):
        shop.load("products", shop.file(LIST.replace("10", f"$ {price}"), f"lista{price}.csv"))
    assert "price: “$ 12”" in run("explain", "products", "A").stdout
    (story,) = json.loads(run("explain", "products", "A", "--json").stdout)
    assert [(v["run"], v["value"]) for v in story["values"] if v["field"] == "price"] == [
        (1, "10.00"),
        (2, "12.00"),
    ]
    assert "--with-later" in run("undo", 1, status=1).stderr
    assert "12.00 → 10.00" in run("undo", 2, "--dry-run").stdout
    assert shop.table("products", "price") == ["12.00"]
    assert "Undone: 1, 2." in run("undo", 1, "--with-later").stdout
    found = run("history", "--json", "--status", "undone", "--file", "12", "--since", "2020-01-01")
    assert [one["run"] for one in json.loads(found.stdout)] == [2]


def test_a_report_and_its_options(shop):
    shop.load("sales", "id,date,name,total\n1,2025-01-31,=Cama,5\n2,2025-02-01,=Cama,6\n")
    assert (
        run("report", "top-products", "--since", "2025-02-01").stdout.splitlines()[1]
        == "'=Cama,'=Cama,ARS,,6.00"
    )
    assert len(run("report", "revenue", "--period", "week").stdout.splitlines()) == 2
    assert "--since" in run("report", "stock", "--since", "2025-02-01", status=2).stderr
    assert "store" in run("report", "coverage", "--kind", "sales", "--split", "x", status=1).stderr


def test_each_choice_of_a_question_is_the_options_that_answer_it(shop):
    path = shop.file("sku,name,Precio,Precio\nA,Cama,1.500,2\n")
    options = []
    for expected in (
        [["--map", "price=#3"], ["--map", "price=#4"], ["--map", "price="]],
        [["--decimal", "."], ["--decimal", ","]],
    ):
        asked = json.loads(run("import", path, "--json", *options, status=1).stdout)
        assert asked["choices"] == expected
        options += expected[0]
    assert json.loads(run("import", path, "--json", *options).stdout)["choices"] == []


def in_a_new_process(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_help_loads_no_library_of_data():
    loaded = in_a_new_process(
        "import sys; from huellitas_desktop.cli import huellitas\n"
        "huellitas(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    assert ("undo" in loaded, {"pandas", "psycopg", "peewee"} & set(loaded)) == (True, set())


def imported_by(*arguments):
    """In a whole run of the program."""
    return set(
        in_a_new_process(
            "import atexit, sys; from huellitas_desktop.__main__ import main\n"
            f"atexit.register(lambda: print(*sys.modules)); sys.argv[1:] = {arguments}; main()"
        )
    )


def test_the_list_of_runs_loads_neither_pandas_nor_a_servers_driver(shop):
    shop.load("products", shop.file(LIST, "lista.csv"))
    loaded = imported_by("history")
    assert {"lista.csv", "peewee"} <= loaded
    assert not {"pandas", "numpy", "pyarrow", "babel", "psycopg"} & loaded


def test_a_text_file_loads_no_library_of_other_formats_or_destinations(shop):
    imported_by("import", str(shop.file(LIST)))  # peewee's migrator imports every driver
    loaded = imported_by("import", str(shop.file(LIST)))
    unwanted = {
        "psycopg",
        "pymongo",
        "openpyxl",
        "xlsxwriter",
        "xlrd",
        "dbfread",
        "pypdfium2",
        "PIL",
    }
    assert ("pandas" in loaded, unwanted & loaded) == (True, set())


@pytest.mark.parametrize("named_by", ["option", "environment", "settings"])
def test_a_server_gets_its_driver_however_it_is_named(shop, postgres, monkeypatch, named_by):
    url = postgres.url(postgres.new_database())
    if named_by == "environment":
        monkeypatch.setenv("HUELLITAS_DB", url)
    elif named_by == "settings":
        save_settings(shop.workspace, Settings(database=url))
    assert "psycopg" in imported_by("history", *(["--db", url] if named_by == "option" else []))


def test_history_alone_knows_every_problems_cause():
    counts = in_a_new_process(
        "from huellitas_desktop.cli import command_named, huellitas\n"
        "from huellitas_desktop.tables.problem import CAUSES\n"
        "huellitas(['history', '--json'], standalone_mode=False); print(len(CAUSES))\n"
        "list(map(command_named, huellitas.commands)); print(len(CAUSES))"
    )
    assert counts == ["[]", counts[2], counts[2]]
