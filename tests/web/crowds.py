"""A large open table at which everyone has a phone, and a count of what the phones are sent."""

import json
import time


class Crowd:
    def __init__(self, site, code, names):
        self.site, self.code, self.names = site, code, names
        self.phones, self._page_bytes, self._pulsed = [], 0, time.monotonic()

    @classmethod
    async def at(cls, site, size):
        names = [f"Guest {number}" for number in range(1, size + 1)]
        return cls(site, (await site.start("open-table", names))[0], names)

    @property
    def bytes(self):
        return self._page_bytes + sum(len(json.dumps(frame)) for phone in self.phones for frame in phone.frames)

    async def sit_down(self):
        for number in range(1, len(self.names) + 1):
            self.site.http.cookies.clear()
            choice = await self.site.http.get(f"/join/{self.code}")
            page = await self.site.http.post(f"/join/{self.code}", data={"player": f"p{number}"}, follow_redirects=True)
            self._page_bytes += choice.num_bytes_downloaded + page.num_bytes_downloaded
            self.phones.append(await self.site.seat(page.url.path.rpartition("/")[2]))
            await self._pulse()

    async def hear_of_everyone(self):
        await self._all_see(f"{self.names[-1]} has joined")

    async def ask(self):
        await self.site.play(self.code, {"do": "ask", "takes": "player", "opens": "tally"})
        await self._all_see(f"0 of {len(self.names)} handed in")

    async def vote(self, voters):
        for count, (name, phone) in enumerate(zip(self.names[:voters], self.phones, strict=False), 1):
            vote = {"do": "hand-in", "by": name, "player": self.names[0]}
            assert await phone.tap(vote, phone.question("answer")) == {}
            await self._all_see(f"{count} of {len(self.names)} handed in")
            await self._pulse()

    async def _pulse(self):
        """As the page does, or it would be taken for offline."""
        if time.monotonic() - self._pulsed > 5:
            self._pulsed = time.monotonic()
            for phone in self.phones:
                await phone.socket.send("{}")

    async def _all_see(self, words):
        for phone in self.phones:
            while words not in phone.html:
                await phone.next()
