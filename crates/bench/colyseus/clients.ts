// What `emberwake loadtest` does, for server.ts. Usage: clients.ts URL ROOMS WARM_UP SECONDS

import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";

const CLIENTS_A_ROOM = 5;
const TURN_MILLIS = 200;

const url = process.argv[2];
const [rooms, warmUp, seconds] = process.argv.slice(3).map(Number);
const clients = rooms * CLIENTS_A_ROOM;

// Bytes are counted beneath the WebSocket, so that its framing is included.
const sockets: Socket[] = [];
subscribe("net.client.socket", (message) => sockets.push((message as { socket: Socket }).socket));
let [frames, intents] = [0, 0];

const sdk = new Client(url);
let roomId = "";
for (let index = 0; index < clients; index++) {
  const room = await (index % CLIENTS_A_ROOM ? sdk.joinById(roomId) : sdk.create("arena"));
  roomId = room.roomId;
  room.onStateChange(() => frames++);
  room.onDrop(fail);
  room.onLeave(fail);
  // setInterval would drift, and send less on a busy machine.
  let due = performance.now() + Math.random() * TURN_MILLIS;
  const turn = () => {
    room.send("move", Math.random() * 2 * Math.PI);
    intents++;
    due += TURN_MILLIS;
    setTimeout(turn, Math.max(due - performance.now(), 0));
  };
  setTimeout(turn, Math.max(due - performance.now(), 0));
}

await sleep(warmUp * 1000);
const [before, began] = [totals(), performance.now()];
console.error("measuring");
await sleep(seconds * 1000);
const clientSeconds = (clients * (performance.now() - began)) / 1000;
const rates = totals().map((total, index) => (total - before[index]) / clientSeconds);
console.log(
  JSON.stringify({
    rooms,
    clients,
    bytes_per_client_second: rates[0],
    bytes_sent_per_client_second: rates[1],
    frames_per_client_second: rates[2],
    intents_per_client_second: rates[3],
  }),
);
process.exit(0);

function totals(): number[] {
  const sum = (key: "bytesRead" | "bytesWritten") =>
    sockets.reduce((total, socket) => total + socket[key], 0);
  return [sum("bytesRead"), sum("bytesWritten"), frames, intents];
}

function fail(code: number): never {
  console.error(`A client lost its socket, with code ${code}.`);
  process.exit(1);
}
