"""Runs a parser in a process of its own.

These parsers hold the interpreter's lock for their whole run. Apart, the window keeps painting,
Cancel can kill them, and one that runs out of memory takes nothing with it.
"""

import multiprocessing
import signal
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.base.progress import Progress

Content = TypeVar("Content", bound=Sized)
Result = TypeVar("Result")

SMALL = 500_000  # bytes; starting a process takes longer than parsing these


def in_own_process(
    parse: Callable[[Content], Result], content: Content, progress: Progress
) -> Result:
    if len(content) <= SMALL:
        return parse(content)
    (result,) = streamed(partial(_once, parse), content, progress)
    return result


def _once(parse: Callable[[Content], Result], content: Content) -> Iterator[Result]:
    yield parse(content)


def streamed(
    parse: Callable[[Content], Iterable[Result]], content: Content, progress: Progress
) -> Iterator[Result]:
    """Each result as soon as it is ready, whatever the content's size."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(
        target=_serve, args=(parse, theirs, tempfile.gettempdir()), daemon=True
    )
    process.start()
    theirs.close()
    try:
        ours.send(content)
        while True:
            progress.check()
            if not ours.poll(0.05):
                continue
            if (answer := ours.recv()) is None:
                return
            if isinstance(answer, Exception):
                raise answer
            yield cast(Result, answer)
    except (EOFError, ConnectionError) as error:
        progress.check()
        sentence = N_("The file could not be read in this computer's memory. Split it in parts.")
        raise Refusal("too-large", Message(sentence)) from error
    finally:
        process.kill()
        process.join()
        ours.close()


def _serve(parse: Callable[[Any], Iterable[Any]], pipe: Connection, temporary: str) -> None:
    tempfile.tempdir = temporary
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    try:
        for result in parse(pipe.recv()):
            pipe.send(result)
        pipe.send(None)
    except Exception as error:
        pipe.send(error)
