"""What storage is told about the place where it runs: a computer, a built app or a browser."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Thread
from typing import Literal, ParamSpec, TypeVar

from companion.engine.messages import Text, message

A = ParamSpec("A")
T = TypeVar("T")

# Without threads a chore holds the screen up, so it waits until the screen that set it off has been drawn.
CHORE_DELAY_SECONDS = 3.0


@dataclass(frozen=True)
class Platform:
    has_threads: bool = True
    # Whether a message may advise running the `companion` command.
    has_commands: bool = True
    # SQLite's write-ahead log is quicker, but needs memory that connections share.
    journal_mode: Literal["WAL", "TRUNCATE"] = "WAL"
    # What messages call the place that holds the database.
    disk: Text = field(default_factory=lambda: message("the disk"))
    # Whether people can find a file by its path, so that a message should give it.
    has_paths: bool = True

    def executor(self, workers: int, name: str) -> Executor:
        return ThreadPoolExecutor(workers, name) if self.has_threads else _AtOnce()

    async def compute(self, work: Callable[A, T], *args: A.args, **kwargs: A.kwargs) -> T:
        """Do slow work that needs no database, off the event loop if there is anywhere else."""
        return await asyncio.to_thread(work, *args, **kwargs) if self.has_threads else work(*args, **kwargs)

    def start_chore(self, work: Callable[[], None], name: str) -> Callable[[], None]:
        """Do something in the background. Once the function that this gives has returned, it is no longer going on."""
        if not self.has_threads:
            return asyncio.get_running_loop().call_later(CHORE_DELAY_SECONDS, work).cancel
        thread = Thread(target=work, name=name)
        thread.start()
        return thread.join


COMPUTER = Platform()


class _AtOnce(Executor):
    def submit(self, fn: Callable[A, T], /, *args: A.args, **kwargs: A.kwargs) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future
