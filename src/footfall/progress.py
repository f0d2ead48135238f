"""Progress bars for long work. They go to a terminal's stderr and leave nothing behind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

POLL_SECONDS = 0.2


@contextmanager
def working(label: str, percent: Callable[[], float]) -> Iterator[None]:
    """Show a bar while the block runs. `percent` is polled, and is negative while unknown."""
    console = Console(stderr=True)
    progress = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        console=console,
        transient=True,
    )
    if not console.is_terminal:
        yield
        return
    task = progress.add_task(label, total=None)
    finished = Event()

    def poll() -> None:
        while not finished.wait(POLL_SECONDS):
            if (done := percent()) >= 0:
                progress.update(task, total=100, completed=done)

    poller = Thread(target=poll, daemon=True)
    with progress:
        poller.start()
        try:
            yield
        finally:
            finished.set()
            poller.join()
