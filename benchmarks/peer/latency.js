// The peer's figure: milliseconds from one move until 13 boardgame.io clients all hold it, on loopback,
// with its flat-file store. It publishes before it saves.
// `python -m benchmarks.latency` runs it beside ours.
const { fork } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');
const { ActivePlayers, PlayerView } = require('boardgame.io/core');

const SEATS = 13, WARM_UP = 20, MOVES = 300, PAUSE_MS = 25;
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const seats = [...Array(SEATS).keys()];

const game = {
  name: 'arena',
  setup: () => ({
    moves: 0,
    health: seats.map(() => 20),
    names: seats.map((seat) => `Player ${seat}`),
    players: Object.fromEntries(seats.map((seat) => [seat, { order: null }])),
  }),
  playerView: PlayerView.STRIP_SECRETS,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { hit: { client: false, move: ({ G, events }, seat) => { G.moves++; G.health[seat]--; events.endTurn(); } } },
};

async function serve(dir) {
  const { Server, FlatFile, Origins } = require('boardgame.io/server');
  const server = Server({ games: [game], origins: [Origins.LOCALHOST], db: new FlatFile({ dir }) });
  const { appServer } = await server.run({ port: { port: 0, host: '127.0.0.1' } });
  process.on('disconnect', () => process.exit(0));
  process.send(appServer.address().port);
}

async function measure() {
  const { Client } = require('boardgame.io/client');
  const { SocketIO } = require('boardgame.io/multiplayer');
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'peer-'));
  const server = fork(__filename, [dir], { silent: true });
  const port = await new Promise((done) => server.once('message', done));
  const clients = [], times = [];
  let onChange = () => {};
  for (const seat of seats) {
    const multiplayer = SocketIO({ server: `http://127.0.0.1:${port}`, socketOpts: { transports: ['websocket'], forceNew: true } });
    const client = Client({ game, numPlayers: SEATS, playerID: `${seat}`, matchID: 'm', debug: false, multiplayer });
    client.subscribe(() => onChange());
    client.start();
    clients.push(client);
    while (!client.getState()) await sleep(5);
  }
  for (let move = 1; move <= WARM_UP + MOVES; move++) {
    const seenByAll = new Promise((done) => {
      onChange = () => clients.every((client) => client.getState().G.moves === move) && done(performance.now());
    });
    const start = performance.now();
    clients[move % SEATS].moves.hit(move % SEATS);
    const end = await seenByAll;
    if (move > WARM_UP) times.push(end - start);
    await sleep(PAUSE_MS);
  }
  times.sort((a, b) => a - b);
  const quantile = (q) => +times[Math.ceil(q * times.length) - 1].toFixed(2);
  console.log(JSON.stringify({ p50: quantile(0.5), p95: quantile(0.95) }));
  server.kill();
  fs.rmSync(dir, { recursive: true, force: true });
  process.exit(0);
}

process.argv[2] ? serve(process.argv[2]) : measure();
