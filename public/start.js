// The page is already whole without this; it only brings it to life.
import init, { hydrate } from "./client.js";

await init();
hydrate();
