// What the wrapper adds. The scenes check the rules.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { GCProfiler, getHeapSpaceStatistics } from "node:v8";
import { Angle, Clock, List, MapLoader, Outline, Scale, Shape, Step, Terrain, Travel, Vector, World } from "flush2d";
import { wasm } from "../dist/memory.js";

function room() {
  const world = new World();
  world.setRows("..#\n..#", 16, 16);
  return [world, world.spawn({ x: 0, y: 0, w: 12, h: 12 })];
}

const bytes = (name) => readFileSync(`${process.env.MAPS}/${name}`);
/** Points as text, in an order that does not depend on where an outline starts. */
const points = (list) => [...list].map(({ x, y }) => `${x},${y}`).sort().join(" ");
const vectors = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

function cave(choose = () => {}) {
  const loader = new MapLoader(256);
  for (const name of ["rock.tsx", "crate.tx"]) loader.addFile(name, bytes(name));
  choose(loader);
  return loader.read("cave.tmx", bytes("cave.tmx"));
}

test("a refusal has its code and its blocker", () => {
  const [world, hero] = room();
  const blocker = { kind: "body", body: hero, cell: { col: 0, row: 0 } };
  assert.throws(() => world.spawn({ x: 4, y: 4, w: 1, h: 1 }), { name: "Flush2dError", code: "blocked", blocker });
});

test("a replaced body keeps its handle", () => {
  const [world, hero] = room();
  const inWall = { x: 32, y: 16, w: 4, h: 4 };
  assert.throws(() => world.setBody(hero, inWall), { code: "blocked" });
  world.setBody(hero, inWall, { sensor: true });
  assert.deepEqual(world.getRect(hero), inWall);
});

test("misuse throws, and changes nothing", () => {
  const [world, hero] = room();
  const before = world.checksum();
  for (const bad of [NaN, 0.5, Infinity, 2 ** 31, "1", 1n, null, undefined]) {
    assert.throws(() => world.moveBy(hero, bad, 0), /whole number/);
    assert.throws(() => new Step().add(hero, 0, bad), /whole number/);
  }
  assert.throws(() => world.moveBy(Number(hero), 1, 0), /handle for body/);
  assert.throws(() => world.moveBy(hero, 1, 0, { response: "slid" }), /one of slide/);
  assert.throws(() => world.setTag(hero, -1n), /64 bits/);
  assert.throws(() => world.setCells({}), /an array for tiles/);
  assert.throws(() => world.spawn(null), /an object with x, y, w, h for rect/);
  assert.throws(() => world.restore({ handle: world.handle }), /flush2d's objects/);
  assert.throws(() => new Step().x(0), { code: "bad_argument" });
  assert.throws(() => Scale.toUnits(NaN, 256), { code: "bad_argument" });
  assert.throws(() => new Clock(60, 5).advance(NaN), { code: "bad_argument" });
  assert.equal(world.checksum(), before);
  world.remove(hero);
  assert.throws(() => world.getRect(hero), { code: "stale_body" });
  world.dispose();
  world.dispose();
  assert.throws(() => world.checksum(), { code: "disposed" });
  assert.throws(() => new World().restore(world), { code: "disposed" });
});

test("a bad argument has a code, and is named", () => {
  const [world, hero] = room();
  const rect = { x: 0, y: 20, w: 2, h: 2 };
  for (const [call, message] of [
    [() => world.moveBy(hero, "1", 2), /for byX, but got "1"$/],
    [() => world.moveBy(hero, 1, 0.5), /for byY, but got 0.5: Scale.toUnits/],
    [() => world.spawn({ x: 0, y: 20, width: 2, height: 2 }), /for Rect.w, but got undefined$/],
    [() => world.moveBy(hero, 1, 0, { respone: "stop" }), /some of response, path, .*dropThrough for options, but got the key "respone"/],
    [() => world.spawn(rect, { isSensor: true }), /the key "isSensor"/],
    [() => world.spawn(rect, { sensor: "false" }), /true or false for BodyOptions.sensor/],
    [() => world.spawn(rect, { shape: { corners: [0, 8, 8, 0] } }), /x, y for a corner, but got 0/],
    [() => new Step().add(hero, 1, 0, { climb: { up: "-y", steps: 4 } }), /for MoveOptions.climb, but got the key "steps"/],
    [() => world.castMany([{ rect, by: { x: 1, y: 0 }, exept: hero }]), /the key "exept"/],
    [() => world.moveBy(hero, 1, 0, { climb: { step: 4 } }), /needs `up`/],
    [() => world.queryConvex(null), /an array for corners/],
    [() => world.getBodies([]), /a List for into, but got an array/],
    [() => world.getBodies().get(1), /no item 1/],
    [() => Scale.toUnits(1, 0), /the scale is 0/],
    [() => new MapLoader(1).read(bytes("cave.tmx"), "cave.tmx"), /for path, but got a typed array \(Buffer\)$/],
    [() => new MapLoader(1).read(String(bytes("cave.tmx")), "cave.tmx"), /^the path looks like a file's text.{0,60}$/],
  ]) {
    assert.throws(call, { name: "Flush2dError", code: "bad_argument", message });
  }
});

test("an error gives a body's name and its handle", () => {
  const [world, hero] = room();
  world.remove(hero);
  assert.equal(world.nameOf(hero), "body 1");
  assert.throws(() => world.getRect(hero), { message: new RegExp(`body 1 \\(handle ${hero}\\)`) });
});

test("a miss has no blocker, and a body in the air no ground", () => {
  const [world, hero] = room();
  const [rect, climb] = [{ x: 0, y: 20, w: 2, h: 2 }, { up: "-y" }];
  const cast = world.cast(rect, 64, 0);
  assert.equal(world.cast(rect, 4, 0, undefined, cast).blocker, null);
  assert.deepEqual(world.cast(rect, 0, -64, undefined, cast).blocker.body, hero);
  world.moveBy(hero, 0, 1, { climb });
  assert.equal(world.getReport(hero).ground, null);
  const floor = world.spawn(rect);
  world.moveBy(hero, 0, 20, { climb });
  assert.equal(world.getReport(hero).ground.body, floor);
});

test("a list can be indexed, as far as its length", () => {
  const [world, hero] = room();
  const list = world.queryRect({ x: 0, y: 0, w: 99, h: 99 });
  assert.deepEqual([list[0].body, list[2].cell.row], [hero, 1]);
  assert.equal(world.queryPoint(1, 1, undefined, list)[1], undefined);
});

test("backslashes find a tileset, and a missing one's error lists the files given", () => {
  const read = (folder) => {
    const loader = new MapLoader(1);
    for (const name of ["rock.tsx", "crate.tx"]) loader.addFile(`maps\\${name}`, bytes(name));
    return loader.read(`${folder}\\cave.tmx`, bytes("cave.tmx"));
  };
  assert.equal(read("maps").tileClass(1, 1), "granite");
  assert.throws(() => read("levels").createWorld(), /which has maps\/crate.tx, maps\/rock.tsx/);
});

test("null leaves an argument out", () => {
  const [world, hero] = room();
  const step = new Step();
  assert.equal(cave().objects(null).length, 3);
  assert.equal(Terrain.fromRows("..#", 8, 8, null, null).getGrid().cols, 3);
  assert.equal(world.queryPoint(1, 1, null).get(0).body, hero);
  assert.equal(world.moveBy(hero, 1, 0, null).at.x, 1);
  step.add(hero, 1, 0, null);
  step.run(world);
  assert.equal(step.x(0), 2);
});

test("lengths, angles and outlines", () => {
  assert.deepEqual([Vector.length(30, -40), Vector.withLength(1, -1, 512)], [50, { x: 362, y: -362 }]);
  assert.equal(Scale.toPixels(-384, 256), -1.5);
  assert.throws(() => Scale.toPixels(1, 0), { code: "bad_argument" });
  assert.deepEqual(Angle.of(-5, 5, 8), { parts: 3, perTurn: 8 });
  const { rect, shape } = Shape.enclose(vectors([10, 20], [14, 20], [10, 26]));
  assert.deepEqual([rect, points(shape.corners)], [{ x: 10, y: 20, w: 4, h: 6 }, "0,0 0,6 4,0"]);
  assert.equal(points(Outline.hull(vectors([0, 0], [1, 1], [8, 0], [0, 6]))), "0,0 0,6 8,0");
  assert.equal(points(Outline.rotatedBox(20, 30, 4, 1, { parts: 90 })), "19,26 19,34 21,26 21,34");
  assert.equal(
    points(Outline.sector(100, 200, 100, { parts: 0 }, { parts: 90 })),
    "100,200 100,300 126,297 150,287 171,271 187,250 197,226 200,200",
  );
});

test("queries and checks name what is there", () => {
  const [world, hero] = room();
  const names = (list) => [...list].map(({ body, cell }) => body ?? `${cell.col},${cell.row}`);
  assert.deepEqual(names(world.queryConvex(vectors([8, 0], [40, 0], [8, 20]))), [hero, "2,0"]);
  assert.deepEqual(names(world.querySegment(40, 20, 0, 4)), ["2,1", hero]);
  assert.deepEqual([world.cellAt(33, 17), world.cellAt(-1, 0)], [{ col: 2, row: 1 }, null]);
  assert.deepEqual([world.checkTo(hero, 40, 3).at, world.getRect(hero).x], [{ x: 20, y: 3 }, 0]);
  const moved = [...world.drawMove(hero, 40, 0)].filter(({ mark }) => mark === "moved");
  assert.equal(points(moved.map(({ start }) => start)), "20,0 20,12 32,0 32,12");
  world.moveBy(hero, 40, 0);
  assert.deepEqual([world.isTouching(hero, "+x"), world.isTouching(hero, "-x")], [true, false]);
});

test("each setter changes what a move does", () => {
  const world = new World();
  const terrain = Terrain.fromRows("....", 16, 16);
  terrain.setOrigin(-8, 0);
  terrain.setOutside("solid");
  world.setTerrain(terrain);
  const [hero, crate] = [0, 16].map((x) => world.spawn({ x, y: 0, w: 8, h: 8 }));
  assert.equal(world.checkBy(hero, 99, 0, { push: 1 }).at.x, 8);
  world.setPushers(crate, 1);
  assert.equal(world.checkBy(hero, 99, 0, { push: 1 }).at.x, 40);
  world.setFirstAxis("y");
  assert.equal(world.getFirstAxis(), "y");
});

test("a step from arrays is the same as one move at a time, beside priorities and after a refusal", () => {
  const play = (add, priority) => {
    const [world, step] = [new World(), new Step()];
    const bodies = Array.from({ length: 130 }, (_, i) => world.spawn({ x: 10 * i, y: 0, w: 8, h: 8 }));
    const last = bodies.pop();
    step.add(last, 0, 0, undefined, 9);
    step.clear();
    assert.throws(() => step.add(last, 0, 0, { path: "none" }, 9), /one of/);
    add(step, bodies, Int32Array.from({ length: 2 * bodies.length }, (_, i) => (i % 2 ? 1 : 5)));
    assert.equal(step.add(last, 5, 1, undefined, priority), 129);
    step.run(world);
    return [step.result(0).blocked, step.x(128), world.checksum()];
  };
  const each = (step, bodies, by) => bodies.forEach((body, i) => step.add(body, by[2 * i], by[2 * i + 1]));
  const all = (step, bodies, by) => assert.equal(step.addAll(BigUint64Array.from(bodies), by), 0);
  for (const [priority, x] of [[0, 1282], [-1, 1285]]) {
    assert.deepEqual(play(all, priority), play(each, priority));
    assert.deepEqual(play(all, priority).slice(0, 2), [["+x"], x]);
  }

  const [[world, hero], step] = [room(), new Step()];
  assert.throws(() => step.addAll([hero], new Int32Array(2)), /BigUint64Array for bodies/);
  assert.throws(() => step.addAll(BigUint64Array.of(hero), Float32Array.of(0.5, 0)), /Int32Array for by/);
  assert.throws(() => step.addAll(BigUint64Array.of(hero), new Int32Array(1)), /expected 2 for the length/);
  step.addAll(BigUint64Array.of(hero, 7n), Int32Array.of(1, 0, 1, 0));
  const before = world.checksum();
  assert.throws(() => step.run(world), { code: "stale_body", message: /7 is no body's handle/ });
  assert.equal(world.checksum(), before);
});

test("long lists and steps arrive whole, while the memory grows", () => {
  const [world] = room();
  const step = new Step();
  const sensors = Array.from({ length: 70_000 }, (_, i) => world.spawn({ x: 100 + 8 * i, y: 0, w: 4, h: 4 }, { sensor: true }));
  assert.deepEqual([...world.getBodies()].slice(1), sensors);
  for (const [i, sensor] of sensors.entries()) step.add(sensor, 0, i, i % 2 ? { path: "axes" } : undefined);
  step.run(world);
  assert.ok(sensors.every((_, i) => step.y(i) === i));
  step.clear();
  step.add(sensors[0], 0, 5);
  const large = new Terrain({ cellSize: { x: 1, y: 1 }, cols: 8192, rows: 8192 });
  large.setCell(0, 0, {});
  step.run(world);
  large.dispose();
  assert.equal(step.y(0), 5);
  assert.deepEqual(World.fromJson(world.toJson()).diff(world), []);
});

test("a list that would use up the memory is refused", () => {
  const world = new World();
  world.setTerrain(new Terrain({ cellSize: { x: 1, y: 1 }, cols: 8192, rows: 8192 }));
  assert.throws(() => world.tilesIn({ x: 0, y: 0, w: 8192, h: 8192 }), { code: "too_many" });
  assert.equal(world.tilesIn({ x: 0, y: 0, w: 64, h: 64 }).length, 4096);
});

test("two arrays in one call stay apart", () => {
  const triangle = (x) => [{ x, y: 0 }, { x: x + 4, y: 0 }, { x, y: 4 }];
  assert.deepEqual([3, 4].map((x) => Outline.overlaps(triangle(0), triangle(x))), [true, false]);
});

test("a map loads with its tileset and objects", () => {
  const map = cave();
  const { index, rect } = map.objects("start").get(0);
  assert.deepEqual([map.objectName(index), map.objectProperty(index, "?"), rect.x], ["start", null, 18 * 256]);
  const rock = map.tiles(1).get(0);
  assert.deepEqual([map.layers(), map.tileClass(1, rock.id), map.tileTileset(1, rock.id)], [["Scenery", "Rock", "Things"], "granite", "rock"]);
  assert.ok(map.createWorld().queryRect({ x: 0, y: 0, w: 2 ** 20, h: 2 ** 20 }).length > 0);
  assert.throws(() => new MapLoader(1).read("cut.tmx", bytes("cave.tmx").subarray(0, 200)), { code: "bad_file", message: /cut.tmx/ });
  assert.deepEqual([...map.objects()].map(({ shape }) => shape), ["point", "rectangle", "ellipse"]);
  assert.deepEqual([map.sizeInCells(), map.layerMissingTileset(1)], [{ x: 6, y: 4 }, null]);
  assert.deepEqual([map.tilePropertyNames(1, 1), map.tileFlag(1, 1, "collides"), map.tileFlag(1, 3, "collides")], [["collides"], true, false]);
  assert.deepEqual([map.objectPropertyNames(1), map.objectFlag(1, "weight"), map.objectFlag(1, "?")], [["weight", "collides"], true, null]);
});

test("a map and its layers have properties, and name a missing tileset", () => {
  const properties = (name, value) => `<properties><property name="${name}" value="${value}"/></properties>`;
  const map = new MapLoader(1).read("keep.tmx", `<map width="1" height="1" tilewidth="8" tileheight="4">
    ${properties("dark", "off")}<tileset firstgid="1" source="lost.tsx"/>
    <group name="Keep" offsetx="3"><layer name="Walls" width="1" height="1">
      ${properties("wet", "")}<data encoding="csv">1</data></layer></group></map>`);
  assert.deepEqual([map.propertyNames(), map.property("dark"), map.flag("dark"), map.flag("wet")], [["dark"], "off", false, null]);
  assert.deepEqual([map.layerPropertyNames(0), map.layerProperty(0, "wet"), map.layerFlag(0, "wet")], [["wet"], "", true]);
  assert.deepEqual([map.layers(), map.layerName(0), map.layerKind(0)], [["Keep/Walls"], "Walls", "tiles"]);
  assert.deepEqual(map.layerFirstCell(0), { x: 3, y: 0, w: 8, h: 4 });
  assert.match(map.layerMissingTileset(0), /lost.tsx/);
});

test("a loader picks a level, a whole world, or a grid's cell", () => {
  const route = '{"__identifier": "route", "__value": [{"cx": 0, "cy": 0}, {"cx": 2, "cy": 1}]}';
  const project = String(bytes("mine.ldtk")).replace('{"__identifier": "lamps", "__value": 2}', route);
  const mine = (choose) => {
    const loader = new MapLoader(1);
    loader.addFile("Shaft.ldtkl", bytes("mine/Shaft.ldtkl"));
    choose(loader);
    return loader.read("mine.ldtk", project);
  };
  const [first, shaft, whole] = [() => {}, (loader) => loader.setLevel("Shaft"), (loader) => loader.setWholeWorld()].map(mine);
  assert.deepEqual([first, shaft, whole].map((map) => map.level()), ["Entrance", "Shaft", null]);
  assert.deepEqual([first.levels(), shaft.worldOffset(), shaft.layerKind(0)], [["Entrance", "Shaft"], { x: 32, y: -16 }, "values"]);
  assert.deepEqual([whole.layers().length, whole.sizeInCells()], [4, null]);
  assert.deepEqual([...first.objectPoints(0, "route")], vectors([5, 4], [21, 12]));

  const loader = new MapLoader(2);
  loader.setGridCell(5, 3);
  assert.deepEqual(loader.read("room.txt", ".#\n##").cellSize(), { x: 10, y: 6 });
});

test("each selection decides what is solid", () => {
  // A tile of granite, one with a shape and an empty corner, one that does not collide, and scenery.
  const places = [[0, 0], [49, 47], [49, 33], [65, 33], [17, 30]];
  const solid = (choose) => {
    const world = cave(choose).createWorld();
    return places.map(([x, y]) => (world.queryPoint(256 * x, 256 * y).length > 0 ? "#" : ".")).join("");
  };
  assert.equal(solid(), "##...");
  assert.equal(solid((loader) => loader.selectLayer("Rock")), "##.#.");
  assert.equal(solid((loader) => loader.selectProperty("granite")), "#....");
  assert.equal(solid((loader) => loader.selectIds(2, 3)), ".#.##");
  assert.equal(solid((loader) => loader.selectLegend("3=solid")), "...##");
  assert.equal(solid((loader) => loader.selectShapes(true)), ".#...");
  assert.equal(solid((loader) => loader.selectWholeCells()), "###..");
  assert.equal(cave((loader) => loader.selectKey("granite", { tag: 7 })).createWorld().getCell(0, 0).tag, 7);
});

test("a warm tick makes no garbage", () => {
  const [world, hero] = room();
  world.spawn({ x: 14, y: 0, w: 2, h: 32 }, { sensor: true });
  const [snapshot, step, travel, options] = [new World(), new Step(), Travel.start(), { climb: { up: "-y" } }];
  const [hits, events, casts, found] = [new List(), new List(), new List(), new List()];
  const [moved, rect] = [world.checkBy(hero, 0, 0), world.getRect(hero)];
  const shots = [{ rect: { x: 0, y: 20, w: 2, h: 2 }, by: { x: 64, y: 0 }, except: hero }];
  const [sum, sight] = [world.checksumHalves(), world.ray(0, 20, 64, 0)];
  assert.equal(BigInt.asUintN(64, (BigInt(sum.high) << 32n) | BigInt(sum.low >>> 0)), world.checksum());
  assert.equal(sight.fraction.toNumber(), 0.5);
  const [back, cast] = [{ response: "stop" }, world.cast(rect, 0, 0)];
  const [crowd, crowdBy] = [BigUint64Array.of(hero), Int32Array.of(0, 1)];
  let seen = 0;
  function tick() {
    world.save(snapshot);
    step.clear();
    step.add(hero, Travel.advance(travel, 2400, 60), 0, options);
    step.run(world);
    seen += step.result(0, moved).hitCount + world.getHits(hero, hits).length + world.drainEvents(events).length;
    seen += world.castMany(shots, undefined, casts).length;
    world.moveBy(hero, -5, 0, back, moved);
    for (let by = 1; by < 100; by += 64) world.cast(shots[0].rect, by, 0, undefined, cast);
    world.queryRect(world.getRect(hero, rect), undefined, found);
    world.ray(0, 20, 64 + (seen & 1023), 0, undefined, sight);
    world.checksumHalves(sum);
    step.clear();
    step.addAll(crowd, crowdBy);
    step.run(world);
    world.restore(snapshot);
  }
  const used = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
  // A round counts only if no collection ran in it, since one would hide garbage. The first have the compiler's work.
  // Measuring takes a few kB. The smallest object in each tick would be 120 kB.
  const TICKS = 10_000;
  const rounds = [];
  while (!(rounds.at(-1)?.collections === 0 && rounds.at(-1).bytes < TICKS)) {
    assert.ok(rounds.length < 100, JSON.stringify(rounds));
    const profiler = new GCProfiler();
    globalThis.gc();
    profiler.start();
    const before = used();
    for (let i = 0; i < TICKS; i++) tick();
    rounds.push({ bytes: used() - before, collections: profiler.stop().statistics.length });
  }
  assert.equal(seen, rounds.length * TICKS * 5);
});

// It must come last, since the module is of no use afterwards.
test("after a trap, every call is refused", () => {
  const [world, hero] = room();
  assert.throws(() => wasm.flush2d_world_count_bodies(world.handle, -4), WebAssembly.RuntimeError);
  const calls = [() => world.moveBy(hero, 1, 0), () => new Step().run(world), () => new World(), () => World.fromJson(" ".repeat(2 ** 25))];
  for (const call of calls) assert.throws(call, { name: "Flush2dError", code: "panic", message: /earlier call crashed/ });
  world.dispose();
});
