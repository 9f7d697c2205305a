"""A run in a few words."""

from huellitas_desktop.tables.run import Run, count_titles


def started(run: Run) -> str:
    return f"{run.started.astimezone():%Y-%m-%d %H:%M}"


def counts(run: Run) -> str:
    return ", ".join(
        f"{count_titles()[name].lower()} {count}"
        for name, count in run.counts.to_json().items()
        if count or name == "read"
    )
