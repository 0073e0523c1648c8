// Times the crowd that c/tools/crowd.rs wrote into a folder. With `rapier`, it times Rapier's package instead.

import { readFileSync } from "node:fs";
import { Step, World } from "flush2d";

const [folder, peer] = process.argv.slice(2);
const saved = readFileSync(`${folder}/world.json`, "utf8");
const moves = Int32Array.from(readFileSync(`${folder}/moves.txt`, "utf8").trim().split(/\s+/), Number);
const TICKS = 32;

/** @typedef {(first: number) => number} Tick Moves every body by the pairs from `first` on, and counts the hits. */

/** @param {string} name @param {(world: World, bodies: bigint[]) => Tick} prepare */
function time(name, prepare) {
  const world = World.fromJson(saved);
  const bodies = [...world.getBodies()];
  const tick = prepare(world, bodies);
  // Rapier's tick is as long as our round, so it plays the first 8 rounds, and each tick is timed.
  const [rounds, together] = peer ? [8, 1] : [moves.length / 2 / bodies.length, TICKS];
  let [least, hits] = [Infinity, 0];
  for (let done = 0; done < rounds * TICKS; done += together) {
    const first = 2 * bodies.length * Math.floor(done / TICKS);
    const start = performance.now();
    for (let i = 0; i < together; i++) hits += tick(first);
    least = Math.min(least, ((performance.now() - start) * 1e6) / together / bodies.length);
  }
  console.log(name, least.toFixed(1), hits, peer ? "" : world.checksum().toString(16).padStart(16, "0"));
}

if (peer === "rapier") {
  const { default: rapier } = await import("@dimforge/rapier2d-compat").then((module) => /** @type {any} */ (module));
  await rapier.init();
  // A tile to a metre, as in the Rust benchmark. Its package can refresh its tree only by a step.
  const METRE = 16 * 256;
  time("rapier", (world, bodies) => {
    const physics = new rapier.World({ x: 0, y: 0 });
    /** @param {import("flush2d").Rect} rect */
    const collider = ({ x, y, w, h }) =>
      physics.createCollider(rapier.ColliderDesc.cuboid(w / 2 / METRE, h / 2 / METRE).setTranslation((x + w / 2) / METRE, (y + h / 2) / METRE));
    const colliders = bodies.map((body) => collider(world.getRect(body)));
    for (const { kind, cell } of world.queryRect({ x: 0, y: 0, w: 2 ** 28, h: 2 ** 28 })) {
      const rect = kind === "cell" && world.cellRect(cell.col, cell.row);
      if (rect) collider(rect);
    }
    const controller = physics.createCharacterController(0.01);
    controller.setMaxSlopeClimbAngle(4);
    controller.setMinSlopeSlideAngle(-4);
    controller.disableSnapToGround();
    return (first) => {
      physics.step();
      let hits = 0;
      for (const [i, body] of colliders.entries()) {
        controller.computeColliderMovement(body, { x: (moves[first + 2 * i] ?? 0) / METRE, y: (moves[first + 2 * i + 1] ?? 0) / METRE });
        const [at, by] = [body.translation(), controller.computedMovement()];
        body.setTranslation({ x: at.x + by.x, y: at.y + by.y });
        hits += controller.numComputedCollisions();
      }
      return hits;
    };
  });
} else {
  time("step", (world, bodies) => {
    const [step, handles] = [new Step(), BigUint64Array.from(bodies)];
    return (first) => {
      step.clear();
      step.addAll(handles, moves.subarray(first, first + 2 * bodies.length));
      step.run(world);
      let hits = 0;
      for (let i = 0; i < bodies.length; i++) hits += step.hitCount(i);
      return hits;
    };
  });
  time("add", (world, bodies) => {
    const step = new Step();
    return (first) => {
      step.clear();
      for (let i = 0; i < bodies.length; i++) step.add(bodies[i] ?? 0n, moves[first + 2 * i] ?? 0, moves[first + 2 * i + 1] ?? 0);
      step.run(world);
      let hits = 0;
      for (let i = 0; i < bodies.length; i++) hits += step.hitCount(i);
      return hits;
    };
  });
  time("move", (world, bodies) => {
    const moved = world.checkBy(bodies[0] ?? 0n, 0, 0);
    return (first) => {
      let hits = 0;
      for (let i = 0; i < bodies.length; i++) {
        hits += world.moveBy(bodies[i] ?? 0n, moves[first + 2 * i] ?? 0, moves[first + 2 * i + 1] ?? 0, undefined, moved).hitCount;
      }
      return hits;
    };
  });
}
