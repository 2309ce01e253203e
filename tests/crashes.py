"""Kills the server at random moments under traffic, and checks what it has kept."""

import json
import random
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx

from tests.servers import Server

WORKERS = 4


class Worker:
    """Adds to one figure, and now and then starts and ends a whole game. It notes only what was acknowledged."""

    def __init__(self, server):
        self.server, self.code = server, server.table("sudden-death", ["Ana", "Ben"])
        self.acknowledged, self.finished = 0, []

    def add_one(self, client):
        # A move that got no answer is retried with its key, and must then count exactly once.
        move, key = {"do": "adjust", "player": "Ana", "figure": "kills", "by": 1}, str(self.acknowledged)
        view = client.post(f"/api/tables/{self.code}/moves", json=move, headers={"Idempotency-Key": key}).json()
        self.acknowledged += 1
        assert view["players"]["Ana"]["kills"] == self.acknowledged

    def play_a_game(self, client):
        setup = {"game": "sudden-death", "players": ["Cy", "Di"], "options": {"auto_chance": True}}
        code = client.post("/api/tables", json=setup).json()["code"]
        assert client.post(f"/api/tables/{code}/moves", json={"do": "challenge", "target": "Di"}).json()["over"]
        self.finished.append(code)

    def run(self, busy):
        with self.server.client() as client:
            kept = client.get(f"/api/tables/{self.code}").json()["players"]["Ana"]["kills"]
            assert kept in (self.acknowledged, self.acknowledged + 1)
            self.add_one(client)
            busy.wait(60)
            try:
                while True:
                    self.add_one(client)
                    if self.acknowledged % 4 == 0:
                        self.play_a_game(client)
            except httpx.TransportError:
                return


def check_whole(path, finished):
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        games = database.execute(
            """SELECT code, status, head, (SELECT state FROM step WHERE game_id = id AND number = head),
                (SELECT count(*) FROM step WHERE game_id = id), (SELECT count(*) FROM seat WHERE game_id = id),
                (SELECT count(*) FROM seed WHERE game_id = id), (SELECT count(*) FROM result WHERE game_id = id)
            FROM game"""
        ).fetchall()
    for _, status, head, state, *counts in games:
        over = json.loads(state)["outcome"] is not None
        assert (status, counts) == ("finished" if over else "live", [head + 1, 2, 1, 2 * over])
    assert set(finished) <= {code for code, status, *_ in games if status == "finished"}


def survive(path, kills):
    """Gives the number of acknowledged moves."""
    rng = random.Random(0)
    with Server(path) as server, ThreadPoolExecutor(WORKERS) as pool:
        workers = [Worker(server) for _ in range(WORKERS)]
        for _ in range(kills):
            busy = threading.Barrier(WORKERS + 1)
            running = [pool.submit(worker.run, busy) for worker in workers]
            try:
                busy.wait(60)
                time.sleep(rng.uniform(0, 0.3))
            finally:
                server.kill()
                for work in running:
                    work.result()
            server.start()
        for worker in workers:
            with server.client() as client:
                worker.add_one(client)
    check_whole(path, [code for worker in workers for code in worker.finished])
    return sum(worker.acknowledged + len(worker.finished) for worker in workers)
