import { check } from "./check.js";
import { INTENT_BYTES, MOVED_BYTES, MOVE_OPTIONS_BYTES, newMoved, toMoveStatus, writeMoveOptions } from "./generated/codecs.js";
import type { BodyId, MoveOptionsInit, Moved, World } from "./generated/methods.js";
import { ints, reserve, wasm } from "./memory.js";
import { handleOf } from "./object.js";
import { passBodyId, passBool, passInt, refuse, toSides } from "./scalars.js";

// In 32-bit words. The fields of an intent and of a result are in the order of flush2d.h.
const INTENT = INTENT_BYTES / 4;
const MOVED = MOVED_BYTES / 4;
const OPTIONS = MOVE_OPTIONS_BYTES / 4;

const FIRST_ROOM = 64;

function grown(words: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(length);
  larger.set(words);
  return larger;
}

/**
 * One tick's moves, and afterwards their results. It moves a crowd much more quickly than a call for each
 * body. Keep one and clear it each tick, and it makes no garbage. It needs no disposing of.
 */
export class Step {
  /** Whether a body whose first hit would be one that has yet to move lets that one go first. */
  follow = false;

  #length = 0;
  /** Always more than the length. */
  #room = FIRST_ROOM;
  #done = 0;
  // Two words for each move: its body; its displacement; its priority and options, which are zero for most.
  #bodyWords: Int32Array = new Int32Array(2 * FIRST_ROOM);
  #by: Int32Array = new Int32Array(2 * FIRST_ROOM);
  #extras: Int32Array = new Int32Array(2 * FIRST_ROOM);
  #hasExtras = false;
  #bodies: BigUint64Array = new BigUint64Array(this.#bodyWords.buffer);
  #optionWords = 0;
  #options: Int32Array = new Int32Array(0);
  #results: Int32Array = new Int32Array(FIRST_ROOM * MOVED);
  /** The results in the module's memory. It is kept, since a new view would be garbage. */
  #view: Int32Array = new Int32Array(0);

  /** How many moves it holds. */
  get length(): number {
    return this.#length;
  }

  /** Forgets the moves and their results. */
  clear(): void {
    if (this.#hasExtras) this.#extras.fill(0, 0, 2 * this.#length);
    this.#length = this.#done = this.#optionWords = 0;
    this.#hasExtras = false;
  }

  /** Adds a body's move, and gives its index. Bodies move by priority, lowest first, and then in spawn order. */
  add(body: BodyId, byX: number, byY: number, options?: MoveOptionsInit, priority = 0): number {
    const index = this.#length;
    this.#bodies[index] = typeof body === "bigint" ? body : passBodyId(body, "body");
    const by = this.#by;
    by[2 * index] = passInt(byX, "byX");
    by[2 * index + 1] = passInt(byY, "byY");
    if (options != null || priority !== 0) this.#addExtras(index, options, priority);
    this.#length = index + 1;
    if (index + 1 === this.#room) this.#grow();
    return index;
  }

  /**
   * Adds a sliding move for each body, and gives the index of the first. For a crowd that is kept in typed
   * arrays, it is quicker than `add`.
   *
   * @param by An x and a y for each body.
   */
  addAll(bodies: BigUint64Array, by: Int32Array): number {
    if (!(bodies instanceof BigUint64Array)) refuse(bodies, "bodies", "a BigUint64Array");
    if (!(by instanceof Int32Array)) refuse(by, "by", "an Int32Array");
    if (by.length !== 2 * bodies.length) refuse(by.length, "the length of by", `${2 * bodies.length}`);
    const first = this.#length;
    while (first + bodies.length >= this.#room) this.#grow();
    this.#bodies.set(bodies, first);
    this.#by.set(by, 2 * first);
    this.#length += bodies.length;
    return first;
  }

  /** Makes the moves. Afterwards `world.getHits(body)` and the like tell more about each. */
  run(world: World): void {
    const length = this.#length;
    const handle = handleOf(world, "world");
    const follow = passBool(this.follow, "follow");
    const results = reserve(this.#results.byteLength + this.#room * INTENT_BYTES + this.#options.byteLength + 4);
    const at = results + this.#results.byteLength;
    const options = at + this.#room * INTENT_BYTES;
    const count = options + this.#options.byteLength;
    this.#done = 0;
    // A `subarray` would be garbage, so the unused ends are copied too.
    if (this.#hasExtras) {
      this.#writeIntents(at >>> 2);
      ints.set(this.#options, options >>> 2);
      check(wasm.flush2d_world_step(handle, at, length, options, this.#optionWords / OPTIONS, follow, results, length, count));
    } else {
      const by = at + this.#bodyWords.byteLength;
      ints.set(this.#bodyWords, at >>> 2);
      ints.set(this.#by, by >>> 2);
      check(wasm.flush2d_world_slide_all(handle, at, length, by, length, follow, results, length, count));
    }
    // A view is empty once the memory has grown.
    if (this.#view.length !== this.#results.length || this.#view.byteOffset !== results) {
      this.#view = new Int32Array(ints.buffer, results, this.#results.length);
    }
    this.#results.set(this.#view);
    this.#done = length;
  }

  /** The x at which a move ended. */
  x(index: number): number {
    return this.#results[this.#place(index)]!;
  }

  /** The y at which a move ended. */
  y(index: number): number {
    return this.#results[this.#place(index) + 1]!;
  }

  /** How many contacts a move made. */
  hitCount(index: number): number {
    return this.#results[this.#place(index) + 5]!;
  }

  /** A move's whole result. */
  result(index: number, into: Moved = newMoved()): Moved {
    const at = this.#place(index);
    const results = this.#results;
    into.at.x = results[at]!;
    into.at.y = results[at + 1]!;
    into.status = toMoveStatus(results[at + 2]!);
    into.blocked = toSides(results[at + 3]!);
    into.grounded = results[at + 4] !== 0;
    into.hitCount = results[at + 5]!;
    return into;
  }

  #place(index: number): number {
    return index >>> 0 === index && index < this.#done ? index * MOVED : refuse(index, "index", "the index of a move that has been run");
  }

  #addExtras(index: number, options: MoveOptionsInit | undefined, priority: number): void {
    // Both are checked before either is written, or a refused move would leave its priority to the next.
    const checked = passInt(priority, "priority");
    this.#extras[2 * index + 1] = options == null ? 0 : this.#keep(options);
    this.#extras[2 * index] = checked;
    this.#hasExtras = true;
  }

  #writeIntents(firstWord: number): void {
    for (let word = 0; word < 2 * this.#length; word++) {
      const at = firstWord + (word >> 1) * INTENT + (word & 1);
      ints[at] = this.#bodyWords[word]!;
      ints[at + 2] = this.#by[word]!;
      ints[at + 4] = this.#extras[word]!;
    }
  }

  #grow(): void {
    const room = 2 * this.#room;
    this.#bodyWords = grown(this.#bodyWords, 2 * room);
    this.#by = grown(this.#by, 2 * room);
    this.#extras = grown(this.#extras, 2 * room);
    this.#results = grown(this.#results, room * MOVED);
    this.#bodies = new BigUint64Array(this.#bodyWords.buffer);
    this.#room = room;
  }

  /** Copies the options now, so that the caller may change them for the next body. */
  #keep(options: MoveOptionsInit): number {
    const at = reserve(MOVE_OPTIONS_BYTES);
    writeMoveOptions(at, options, "options");
    if (this.#optionWords === this.#options.length) this.#options = grown(this.#options, 2 * this.#optionWords + OPTIONS);
    for (let i = 0; i < OPTIONS; i++) this.#options[this.#optionWords++] = ints[(at >>> 2) + i]!;
    return this.#optionWords / OPTIONS;
  }
}
