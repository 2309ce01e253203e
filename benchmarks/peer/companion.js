// Our figure, taken as latency.js takes the peer's and in the same runtime: milliseconds from one move until the
// 13 sockets of a 12-player table all hold it. Its input is JSON: {url, code, tokens, moves: [[token, move], ...]}.
const { randomUUID } = require('crypto');
const fs = require('fs');
const http = require('http');
const WebSocket = require('ws');

const WARM_UP = 20, PAUSE_MS = 25;
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

async function measure({ url, code, tokens, moves }) {
  const agent = new http.Agent({ keepAlive: true, noDelay: true });
  const heard = tokens.map(() => 0), times = [];
  let onChange = () => {};
  tokens.forEach((token, seat) => {
    const socket = new WebSocket(`${url.replace('http', 'ws')}/api/tables/${code}/live`);
    socket.on('open', () => socket.send(JSON.stringify({ token })));
    socket.on('message', (view) => { JSON.parse(view); heard[seat]++; onChange(); });
  });
  while (heard.includes(0)) await sleep(5);
  for (const [number, [token, move]] of moves.entries()) {
    const seenByAll = new Promise((done) => {
      onChange = () => heard.every((views) => views === number + 2) && done(performance.now());
    });
    const start = performance.now();
    const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json', 'Idempotency-Key': randomUUID() };
    http.request(`${url}/api/tables/${code}/moves`, { method: 'POST', agent, headers }, (reply) => {
      if (reply.statusCode !== 200) throw new Error(`Move ${number} got ${reply.statusCode}`);
      reply.resume();
    }).end(JSON.stringify(move));
    const end = await seenByAll;
    if (number >= WARM_UP) times.push(end - start);
    await sleep(PAUSE_MS);
  }
  times.sort((a, b) => a - b);
  const quantile = (q) => +times[Math.ceil(q * times.length) - 1].toFixed(2);
  console.log(JSON.stringify({ p50: quantile(0.5), p95: quantile(0.95) }));
  process.exit(0);
}

measure(JSON.parse(fs.readFileSync(0, 'utf8')));
