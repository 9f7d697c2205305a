from click.testing import CliRunner

from huellitas_desktop.cli import huellitas


def run(*arguments, status=0, **options):
    result = CliRunner().invoke(
        huellitas, list(map(str, arguments)), catch_exceptions=False, **options
    )
    assert result.exit_code == status, result.output
    return result
