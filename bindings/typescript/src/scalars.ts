// Numbers, flags and handles, in and out of memory. JavaScript would silently cut off a fraction and make
// 0 of a NaN, so each is checked. A `name` is the argument or field that an error blames.

import { badArgument } from "./error.js";
import type { BodyId, Side, Vector } from "./generated/types.js";
import { bytes, floats, ints, longs } from "./memory.js";

export const NONE: readonly never[] = Object.freeze([]);

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40)) + (value.length > 40 ? "..." : "");
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : ArrayBuffer.isView(value) ? `a typed array (${value.constructor.name})` : "an object";
}

export function refuse(value: unknown, name: string, wanted: string, advice = ""): never {
  throw badArgument(`expected ${wanted} for ${name}, but got ${shown(value)}${advice}`);
}

function refuseNumber(value: number, name: string, wanted: string): never {
  const isFraction = Number.isFinite(value) && !Number.isInteger(value);
  return refuse(value, name, wanted, isFraction ? ": Scale.toUnits rounds pixels to whole units" : "");
}

/** Refuses options with a key that their defaults lack. */
export class Keys {
  /** The latest that had none. A tick's options are mostly the same object, which need not be looked at again. */
  passed: object;

  constructor(readonly defaults: object) {
    this.passed = defaults;
  }

  check(value: object, name: string): void {
    if (typeof value !== "object" || value === null) refuse(value, name, this.#wanted());
    // Unlike `Object.keys`, this makes no array.
    for (const key in value) {
      if (!(key in this.defaults)) throw badArgument(`expected ${this.#wanted()} for ${name}, but got the key ${shown(key)}`);
    }
    this.passed = value;
  }

  #wanted(): string {
    return `an object with some of ${Object.keys(this.defaults).join(", ")}`;
  }
}

export function checkArray(value: unknown, name: string): void {
  if (!Array.isArray(value)) refuse(value, name, "an array");
}

export function passInt(value: number, name: string): number {
  return typeof value === "number" && (value | 0) === value ? value : refuseNumber(value, name, "a whole number of 32 bits");
}

export function passUint(value: number, name: string): number {
  return typeof value === "number" && value >>> 0 === value ? value | 0 : refuseNumber(value, name, "a whole number of 32 bits, from 0");
}

/** It may be signed, as `~2` is. */
export function passLayers(value: number, name: string): number {
  return value < 0 ? passInt(value, name) : passUint(value, name);
}

export function passFloat(value: number, name: string): number {
  return typeof value === "number" ? value : refuse(value, name, "a number");
}

/** As in an `if`, any value will do but a string, of which even "false" would be true. */
export function passBool(value: boolean, name: string): number {
  return typeof value === "string" ? refuse(value, name, "true or false") : value ? 1 : 0;
}

export function passLong(value: bigint, name: string): bigint {
  return typeof value === "bigint" && BigInt.asUintN(64, value) === value ? value : refuse(value, name, "a bigint of 64 bits");
}

export function passBodyId(value: BodyId, name: string): bigint {
  return typeof value === "bigint" ? value : refuse(value, name, "a body's handle");
}

export { passFloat as passDouble, passUint as passIndex, readUint as readIndex, readUint as readLayers, writeUint as writeIndex };

export function writeInt(at: number, value: number, name: string): void {
  ints[at >>> 2] = passInt(value, name);
}

export function writeUint(at: number, value: number, name: string): void {
  ints[at >>> 2] = passUint(value, name);
}

export function writeLayers(at: number, value: number, name: string): void {
  ints[at >>> 2] = passLayers(value, name);
}

export function writeFlag(at: number, value: boolean, name: string): void {
  ints[at >>> 2] = passBool(value, name);
}

export function writeLong(at: number, value: bigint, name: string): void {
  longs[at >>> 3] = value === 0n ? value : passLong(value, name);
}

export function writeBodyId(at: number, value: BodyId, name: string): void {
  longs[at >>> 3] = passBodyId(value, name);
}

export function writeMaybeBodyId(at: number, value: BodyId | null, name: string): void {
  writeBodyId(at, value ?? 0n, name);
}

export function readInt(at: number): number {
  return ints[at >>> 2]!;
}

export function readUint(at: number): number {
  return readInt(at) >>> 0;
}

export function readFloat(at: number): number {
  return floats[at >>> 2]!;
}

export function readBool(at: number): boolean {
  return bytes[at] !== 0;
}

export function readFlag(at: number): boolean {
  return readInt(at) !== 0;
}

// Making a bigint allocates, so the latest are kept by their low bits, which for a handle are its slot.
const KEPT = 1 << 16;
const keptHalves = new Int32Array(2 * KEPT);
const kept: bigint[] = Array.from({ length: KEPT }, () => 0n);

export function readLong(at: number): bigint {
  const low = readInt(at);
  const high = readInt(at + 4);
  if ((low | high) === 0) return 0n;
  const place = low & (KEPT - 1);
  if (keptHalves[2 * place] !== low || keptHalves[2 * place + 1] !== high) {
    keptHalves[2 * place] = low;
    keptHalves[2 * place + 1] = high;
    kept[place] = longs[at >>> 3]!;
  }
  return kept[place]!;
}

export { readLong as readBodyId };

export function readMaybeBodyId(at: number): BodyId | null {
  return (readInt(at) | readInt(at + 4)) === 0 ? null : readLong(at);
}

const SIDES: readonly Side[] = ["-x", "+x", "-y", "+y"];
const SIDE_SETS = Array.from({ length: 16 }, (_, set) => Object.freeze(SIDES.filter((_side, bit) => (set >> bit) & 1)));

function sideBit(side: Side, name: string): number {
  const bit = SIDES.indexOf(side);
  return bit < 0 ? refuse(side, name, "one of -x, +x, -y, +y") : 1 << bit;
}

export function writeSides(at: number, sides: Side | readonly Side[], name: string): void {
  let set = 0;
  if (typeof sides === "string") set = sideBit(sides, name);
  else if (!Array.isArray(sides)) refuse(sides, name, "a side or a list of sides");
  else for (let i = 0; i < sides.length; i++) set |= sideBit(sides[i], name);
  writeInt(at, set, name);
}

export function toSides(set: number): readonly Side[] {
  return SIDE_SETS[set]!;
}

export function readSides(at: number): readonly Side[] {
  return toSides(readInt(at));
}

export function writeCorners(at: number, corners: readonly Vector[], name: string): void {
  checkArray(corners, name);
  if (corners.length > 8) refuseNumber(corners.length, name, "at most 8 corners");
  writeInt(at, corners.length, name);
  for (let i = 0; i < corners.length; i++) {
    const corner = corners[i];
    if (typeof corner !== "object" || corner === null) refuse(corner, "a corner", "an object with x, y");
    writeInt(at + 4 + 8 * i, corner.x, "a corner's x");
    writeInt(at + 8 + 8 * i, corner.y, "a corner's y");
  }
}

export function readCorners(at: number): readonly Vector[] {
  const corners: Vector[] | null = readInt(at) === 0 ? null : [];
  for (let i = 0; i < readInt(at); i++) corners?.push({ x: readInt(at + 4 + 8 * i), y: readInt(at + 8 + 8 * i) });
  return corners ?? NONE;
}

export function writeArray<T>(at: number, items: readonly T[], size: number, write: (at: number, item: T, name: string) => void, name: string): void {
  for (let i = 0; i < items.length; i++) write(at + i * size, items[i]!, name);
}

/** Rounds up, so that whatever follows is aligned. */
export function padded(size: number): number {
  return Math.ceil(size / 8) * 8;
}

const encoder = new TextEncoder();

/** As a C string. */
export function encode(text: string, name: string): Uint8Array {
  if (typeof text !== "string" || text.includes("\0")) refuse(text, name, "a string with no NUL");
  return encoder.encode(`${text}\0`);
}

export function toBytes(data: Uint8Array | ArrayBuffer | string, name: string): Uint8Array {
  if (typeof data === "string") return encoder.encode(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return data instanceof ArrayBuffer ? new Uint8Array(data) : refuse(data, name, "bytes or a string");
}

export function writeBytes(at: number, data: Uint8Array): void {
  bytes.set(data, at);
}
