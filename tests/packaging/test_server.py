import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.needs import needed
from tests.support.shop import drop

PACKAGING = Path(__file__).parents[2] / "packaging"


def test_the_airflow_dag_loads_mirrors_and_reports(shop, inbox, mongo, tmp_path):
    airflow, url = needed(os.environ.get("HUELLITAS_TEST_AIRFLOW"), "Airflow"), mongo.new_url()
    drop(
        inbox,
        "sales.csv",
        "sale_id,date,sku,quantity,price\n1,2025-03-04,A,2,3\n2,2025-03-04,A,1,3\n3,2025-03-04,B,x,3\n",
    )
    settings = {
        "AIRFLOW_HOME": tmp_path / "airflow",
        "AIRFLOW__CORE__DAGS_FOLDER": PACKAGING / "airflow",
        "AIRFLOW__CORE__LOAD_EXAMPLES": False,
        "AIRFLOW_VAR_HUELLITAS_COMMAND": Path(sys.executable).with_name("huellitas"),
        "AIRFLOW_VAR_HUELLITAS_INBOX": inbox,
        "AIRFLOW_VAR_HUELLITAS_MONGO": url,
        "AIRFLOW_VAR_HUELLITAS_REPORTS": tmp_path / "the reports",
    }
    environment = os.environ | {name: str(value) for name, value in settings.items()}
    for arguments in (["db", "migrate"], ["dags", "test", "huellitas_daily", "2025-03-05"]):
        done = subprocess.run(
            [airflow, *arguments], env=environment, capture_output=True, text=True, timeout=280
        )
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    assert len(mongo.documents(url, "sales")) == 2
    assert (
        "A,2025-03-04,ARS,3,9.00"
        in (tmp_path / "the reports" / "daily-sales_2025-03-05.csv").read_text()
    )


def test_the_compose_file_is_valid_and_wants_passwords():
    command = [
        needed(shutil.which("docker-compose"), "docker-compose"),
        "-f",
        PACKAGING / "compose.yaml",
        "config",
    ]
    given = {"PATH": os.environ["PATH"], "INBOX": "/srv/inbox", "MONGO_PASSWORD": "a"}
    assert (
        "choose a password"
        in subprocess.run(command, env=given, capture_output=True, text=True).stderr
    )
    done = subprocess.run(
        [*command, "--services"],
        env=given | {"POSTGRES_PASSWORD": "b"},
        capture_output=True,
        text=True,
    )
    assert set(done.stdout.split()) == {"importer", "postgres", "mongo"}, done.stderr
