// Colyseus with its defaults and no game rules. It prints its address, and serves until killed.

import type { AddressInfo } from "node:net";
import { type Client, Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const ENTITIES = 15;
const STEP_MILLIS = 50;
/** In metres: 7 a second, as in a dungeon. */
const STRIDE = 0.35;

const Entity = schema({ x: t.number(), y: t.number(), health: t.number() }, "Entity");
const State = schema({ entities: t.array(Entity) }, "State");

class Arena extends Room {
  maxClients = 5;
  patchRate = STEP_MILLIS;
  state = new State();
  /** In radians. Each client steers one entity. */
  headings = Array.from({ length: ENTITIES }, (_, index) => index + 1);
  steps = 0;

  onCreate() {
    for (let index = 0; index < ENTITIES; index++) {
      this.state.entities.push(new Entity({ x: index + 0.5, y: index + 0.5, health: 100 }));
    }
    this.onMessage("move", (client: Client, heading: number) => {
      this.headings[this.clients.indexOf(client)] = heading;
    });
    this.setTimestep(() => this.step(), STEP_MILLIS);
  }

  /** Seven move in one second, and the other eight in the next. */
  step() {
    const second = Math.floor((this.steps++ * STEP_MILLIS) / 1000);
    for (let index = second % 2; index < ENTITIES; index += 2) {
      const [entity, heading] = [this.state.entities[index], this.headings[index]];
      entity.x += STRIDE * Math.cos(heading);
      entity.y += STRIDE * Math.sin(heading);
    }
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("arena", Arena);
await server.listen(0, "127.0.0.1");
const { port } = transport.server?.address() as AddressInfo;
console.log(JSON.stringify({ url: `http://127.0.0.1:${port}` }));
