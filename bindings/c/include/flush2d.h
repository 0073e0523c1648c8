/* Written by bindings/generator from bindings/c/src/api. Do not edit. */

/**
 * flush2d moves bodies through a 2D world: no overlap, no tunnelling, the same result on every machine.
 *
 * - Every function returns FLUSH2D_CODE_OK, which is 0, or changes nothing. flush2d_failure_message
 *   then says why.
 * - An object is a number, which is 0 for none. After its _free function it gives FLUSH2D_CODE_DISPOSED.
 * - Start a struct from its _DEFAULT if it has one, and otherwise from zeros. A zero in place of another
 *   default is refused in a struct that did not start so.
 * - A list is written to `results`, up to `capacity` items, and `count` is the length of all of it.
 *   flush2d_list_rest fetches what did not fit. Text is such a list of UTF-8 bytes, but one byte of the
 *   capacity goes to a final zero.
 * - A function with `found` writes its result only if there is one.
 * - No pointer is kept after a call. An array that is written must not overlap one that is read.
 */

#ifndef FLUSH2D_H
#define FLUSH2D_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A mask that meets every layer. */
#define FLUSH2D_ALL_LAYERS 0xFFFFFFFFu

/** A body's handle, the same on every machine. 0 is none. */
typedef uint64_t Flush2dBodyId;

/** True unless it is 0. */
typedef uint32_t Flush2dFlag;

/** A polygon's corners, each as x and y. */
typedef struct Flush2dCorners { uint32_t count; int32_t at[8][2]; } Flush2dCorners;

/** A map that has been read. Lengths are in units, and y grows downward. */
typedef uint32_t Flush2dLoadedMap;

/**
 * Reads Tiled, LDtk, CSV and text-grid maps from memory. Unless it is told what is solid, it follows
 * the map's own marks, such as a layer called `Walls`.
 */
typedef uint32_t Flush2dMapLoader;

/**
 * Terrain and bodies. No body ever overlaps anything solid to it: a call that would break that fails
 * as blocked, and changes nothing. Use a world from one thread at a time.
 */
typedef uint32_t Flush2dWorld;

/** A grid of cells apart from any world: to build a level in, or to stream one. A world takes a copy. */
typedef uint32_t Flush2dTerrain;

/** Turns wall-clock time into fixed ticks. */
typedef uint32_t Flush2dClock;

/** How a call went. One that fails changes nothing. */
typedef uint32_t Flush2dCode;
enum {
    /** It succeeded. */
    FLUSH2D_CODE_OK = 0,
    /** A body would overlap something solid to it. */
    FLUSH2D_CODE_BLOCKED = 1,
    /** The body has been removed, or never was. */
    FLUSH2D_CODE_STALE_BODY = 2,
    /** A position is past the limit of 2^29 units. */
    FLUSH2D_CODE_OUT_OF_RANGE = 3,
    /** An argument makes no sense: a size below 1, say, or a NaN. */
    FLUSH2D_CODE_BAD_ARGUMENT = 4,
    /** There would be too many bodies, cells, materials, objects or results. */
    FLUSH2D_CODE_TOO_MANY = 5,
    /** A map or a saved world cannot be read. */
    FLUSH2D_CODE_BAD_FILE = 6,
    /** A pointer is null, or an array is not aligned. */
    FLUSH2D_CODE_BAD_POINTER = 7,
    /** The object has been disposed of, or never was. */
    FLUSH2D_CODE_DISPOSED = 8,
    /** The object is in use on another thread, or was passed twice to one call. */
    FLUSH2D_CODE_BUSY = 9,
    /** The library has a fault. The objects in that call can now only be disposed of. */
    FLUSH2D_CODE_PANIC = 10,
    /** A search for room has tried too many places along slanted or round edges. Search less far. */
    FLUSH2D_CODE_SEARCH_TOO_LONG = 11,
};

/** What kind of thing is in the way. */
typedef uint32_t Flush2dBlockerKind;
enum {
    /** Nothing. */
    FLUSH2D_BLOCKER_KIND_NONE = 0,
    /** A body. */
    FLUSH2D_BLOCKER_KIND_BODY = 1,
    /** A cell of the terrain. */
    FLUSH2D_BLOCKER_KIND_CELL = 2,
    /** The coordinate limit, or a solid outside. */
    FLUSH2D_BLOCKER_KIND_EDGE = 3,
};

/** Whether an overlap ended or began. */
typedef uint32_t Flush2dEventKind;
enum {
    /** It ended. */
    FLUSH2D_EVENT_KIND_EXIT = 0,
    /** It began. */
    FLUSH2D_EVENT_KIND_ENTER = 1,
};

/** What a drawn line stands for. The drawer picks the colours. */
typedef uint32_t Flush2dMark;
enum {
    /** A cell or a fixed body. */
    FLUSH2D_MARK_CELL = 0,
    /** A body. */
    FLUSH2D_MARK_BODY = 1,
    /** A sensor, or a sensor cell. */
    FLUSH2D_MARK_SENSOR = 2,
    /** A body where its move leaves it. */
    FLUSH2D_MARK_MOVED = 3,
    /** Where a move means to go. */
    FLUSH2D_MARK_TARGET = 4,
    /** The way that the body's centre goes. */
    FLUSH2D_MARK_PATH = 5,
    /** What a hit names. */
    FLUSH2D_MARK_BLOCKER = 6,
    /** A contact's normal. */
    FLUSH2D_MARK_CONTACT = 7,
    /** The side through which a one-way thing blocks. */
    FLUSH2D_MARK_ONE_WAY = 8,
    /** From an attached sensor to its parent. */
    FLUSH2D_MARK_ATTACHMENT = 9,
};

/** A side of a box, or the direction that it faces. */
typedef uint32_t Flush2dSide;
enum {
    /** No side. */
    FLUSH2D_SIDE_NONE = 0,
    /** Toward lower x. */
    FLUSH2D_SIDE_NEG_X = 1,
    /** Toward higher x. */
    FLUSH2D_SIDE_POS_X = 2,
    /** Toward lower y: the top, where y grows downward. */
    FLUSH2D_SIDE_NEG_Y = 4,
    /** Toward higher y: the bottom, where y grows downward. */
    FLUSH2D_SIDE_POS_Y = 8,
};

/** What a map's layer holds. */
typedef uint32_t Flush2dLayerKind;
enum {
    /** Tiles from a tileset. */
    FLUSH2D_LAYER_KIND_TILES = 0,
    /** Plain values: an LDtk IntGrid, or a text grid. */
    FLUSH2D_LAYER_KIND_VALUES = 1,
    /** Tiled's objects or LDtk's entities. */
    FLUSH2D_LAYER_KIND_OBJECTS = 2,
};

/** The form of a map's object. */
typedef uint32_t Flush2dObjectShape;
enum {
    /** A rectangle along the axes, however it was drawn. */
    FLUSH2D_OBJECT_SHAPE_RECTANGLE = 0,
    /** A rectangle at any other angle. */
    FLUSH2D_OBJECT_SHAPE_ROTATED_RECTANGLE = 1,
    /** A point, or a rectangle of no size. */
    FLUSH2D_OBJECT_SHAPE_POINT = 2,
    /** An ellipse or a circle. */
    FLUSH2D_OBJECT_SHAPE_ELLIPSE = 3,
    /** A rectangle with round ends. */
    FLUSH2D_OBJECT_SHAPE_CAPSULE = 4,
    /** A closed polygon. */
    FLUSH2D_OBJECT_SHAPE_POLYGON = 5,
    /** An open line of segments. */
    FLUSH2D_OBJECT_SHAPE_POLYLINE = 6,
    /** A text label. */
    FLUSH2D_OBJECT_SHAPE_TEXT = 7,
};

/** What a move does at a blocked step. */
typedef uint32_t Flush2dResponse;
enum {
    /** Goes on along what it met. */
    FLUSH2D_RESPONSE_SLIDE = 0,
    /** Ends the move. */
    FLUSH2D_RESPONSE_STOP = 1,
    /** Ends the move, and puts everything back where it began. */
    FLUSH2D_RESPONSE_ALL_OR_NOTHING = 2,
    /** Reflects the rest of the move. */
    FLUSH2D_RESPONSE_BOUNCE = 3,
};

/** The order of a move's unit steps. */
typedef uint32_t Flush2dMovePath;
enum {
    /** Along the true line. */
    FLUSH2D_MOVE_PATH_LINE = 0,
    /** Two straight legs, the world's first axis first. */
    FLUSH2D_MOVE_PATH_AXES = 1,
};

/** Whether a stalled push counts as a crush. */
typedef uint32_t Flush2dCrush;
enum {
    /** For a platform: a move that carries and does not climb. */
    FLUSH2D_CRUSH_AUTO = 0,
    /** It does. */
    FLUSH2D_CRUSH_ALWAYS = 1,
    /** It does not. */
    FLUSH2D_CRUSH_NEVER = 2,
};

/** How a move went. */
typedef uint32_t Flush2dMoveStatus;
enum {
    /** No step was blocked. */
    FLUSH2D_MOVE_STATUS_FREE = 0,
    /** It slid along something, or was eased around a corner. */
    FLUSH2D_MOVE_STATUS_SLID = 1,
    /** It was stopped, or it bounced. */
    FLUSH2D_MOVE_STATUS_BLOCKED = 2,
};

/** What a move did to other bodies. */
typedef uint32_t Flush2dMoveEffect;
enum {
    /** It pushed them. */
    FLUSH2D_MOVE_EFFECT_PUSHED = 0,
    /** They are at the far end of its stalled push. */
    FLUSH2D_MOVE_EFFECT_PINNED = 1,
    /** It squeezed them against something that does not give way. */
    FLUSH2D_MOVE_EFFECT_CRUSHED = 2,
    /** They rode on it. */
    FLUSH2D_MOVE_EFFECT_CARRIED = 3,
};

/** One of the two coordinate axes. */
typedef uint32_t Flush2dAxis;
enum {
    /** Horizontal. */
    FLUSH2D_AXIS_X = 0,
    /** Vertical. */
    FLUSH2D_AXIS_Y = 1,
};

/** What lies around the grid. */
typedef uint32_t Flush2dOutside;
enum {
    /** Nothing, as far as the coordinate limit. */
    FLUSH2D_OUTSIDE_OPEN = 0,
    /** A wall that is solid to every body but sensors. */
    FLUSH2D_OUTSIDE_SOLID = 1,
};

/**
 * Two bodies are solid to each other when each one's mask meets the other's layer, and they share
 * no group. A cell is solid to a body whose mask meets its layers.
 */
typedef struct Flush2dFilter {
    /** The layers that it is on, a bit for each. The default is 1. */
    uint32_t layer;
    /** The layers that it meets. The default is 0xFFFFFFFF. */
    uint32_t mask;
    /** Bodies that share a group other than 0 ignore each other. The default is 0. */
    uint32_t group;
    /** Shows that the struct began as its `_DEFAULT`, so that a zero in it is meant. The default is 1. */
    uint32_t from_default;
} Flush2dFilter;
#define FLUSH2D_FILTER_DEFAULT {1, FLUSH2D_ALL_LAYERS, 0, 1}

/** The solid part of a box. The default is all of it. */
typedef struct Flush2dShape {
    /** Rounds the box's corners. Half the shorter side, which is the most, makes a circle or a capsule. */
    uint32_t radius;
    /** A convex polygon of up to 8 corners, either way round, from the box's least corner. */
    Flush2dCorners corners;
} Flush2dShape;

/** All about a body but its box. The default is a solid box that nothing can push. */
typedef struct Flush2dBodyOptions {
    /** A number of the game's own, such as an entity. */
    uint64_t tag;
    /** Makes it a sensor that follows this body, and is removed with it. */
    Flush2dBodyId parent;
    /** What is solid to it. */
    Flush2dFilter filter;
    /** Movers on any of these layers may push and carry it. */
    uint32_t pushers;
    /** The only side through which it meets other bodies, if it is one-way. */
    Flush2dSide one_way;
    /** Makes it solid to nothing. Its overlaps are events. */
    Flush2dFlag sensor;
    /** Makes it a sensor that also has events with others of this kind, and with sensor cells. */
    Flush2dFlag senses_sensors;
    /** Makes it scenery, which never moves, and may overlap cells and other scenery. */
    Flush2dFlag fixed;
    /** The part of its box that counts. */
    Flush2dShape shape;
} Flush2dBodyOptions;
#define FLUSH2D_BODY_OPTIONS_DEFAULT {0, 0, {1, FLUSH2D_ALL_LAYERS, 0, 1}, 0, 0, 0, 0, 0, {0, {0, {{0, 0}}}}}

/** What is cast, and what stops it. The default is a box that everything solid stops. */
typedef struct Flush2dProbe {
    /** A body to leave out with its sensors, such as the one that shoots. */
    Flush2dBodyId except;
    /** What is solid to it. */
    Flush2dFilter filter;
    /** Lets sensors and sensor cells stop it too. */
    Flush2dFlag sensors;
    /** The part of its box that counts. A ray and a convex cast ignore this. */
    Flush2dShape shape;
} Flush2dProbe;
#define FLUSH2D_PROBE_DEFAULT {0, {1, FLUSH2D_ALL_LAYERS, 0, 1}, 0, {0, {0, {{0, 0}}}}}

/** A half-open box, so boxes that touch do not overlap. */
typedef struct Flush2dRect {
    /** The least x. */
    int32_t x;
    /** The least y. */
    int32_t y;
    /** The width, from 1. */
    int32_t w;
    /** The height, from 1. */
    int32_t h;
} Flush2dRect;

/** A position, a displacement or a size, in whole units. */
typedef struct Flush2dVector {
    /** Along x. */
    int32_t x;
    /** Along y. Nothing in the library depends on which way that points. */
    int32_t y;
} Flush2dVector;

/** One of many casts. */
typedef struct Flush2dShot {
    /** Where it starts. */
    Flush2dRect rect;
    /** Its displacement. */
    Flush2dVector by;
    /** A body to leave out, in place of the probe's. The default is none. */
    Flush2dBodyId except;
} Flush2dShot;

/** A cell of the terrain, counted from 0 at its origin. */
typedef struct Flush2dCell {
    /** Along x. */
    uint32_t col;
    /** Along y. */
    uint32_t row;
} Flush2dCell;

/** Something in the way. */
typedef struct Flush2dBlocker {
    /** What kind of thing it is. */
    Flush2dBlockerKind kind;
    /** Which body, if it is one. */
    Flush2dBodyId body;
    /** Which cell, if it is one. */
    Flush2dCell cell;
} Flush2dBlocker;

/** A part of a move, from 0 to 1, in lowest terms. */
typedef struct Flush2dFraction {
    /** At most the denominator. */
    uint64_t numerator;
    /** It is never 0. */
    uint64_t denominator;
} Flush2dFraction;

/** Where a ray or a convex cast met something. */
typedef struct Flush2dRayHit {
    /** What it met. */
    Flush2dBlocker blocker;
    /** Against the motion, in lowest terms. It is zero if it starts inside. */
    Flush2dVector normal;
    /** Where they touch, to within a unit. */
    Flush2dVector point;
    /** The displacement up to there, rounded toward zero. */
    Flush2dVector travelled;
    /** The exact part of the move that it made. */
    Flush2dFraction fraction;
} Flush2dRayHit;

/** The start or end of an overlap between a sensor and a body. After a removal, one of them is stale. */
typedef struct Flush2dSensorEvent {
    /** Whether it ended or began. */
    Flush2dEventKind kind;
    /** The sensor, which is a body or a cell. Of two sensors it is the one spawned first. */
    Flush2dBlocker sensor;
    /** The other body. */
    Flush2dBodyId body;
} Flush2dSensorEvent;

/** One line of a picture, in units. */
typedef struct Flush2dDebugLine {
    /** One end. */
    Flush2dVector start;
    /** The other. */
    Flush2dVector finish;
    /** What it stands for. */
    Flush2dMark mark;
} Flush2dDebugLine;

/** A shape, with the box that it lies in. */
typedef struct Flush2dPlacedShape {
    /** The box. */
    Flush2dRect rect;
    /** Its solid part. */
    Flush2dShape shape;
} Flush2dPlacedShape;

/** A direction, computed in integers alone. Zero is along +x, and a quarter turn along +y. */
typedef struct Flush2dAngle {
    /** How many parts of a turn. */
    int32_t parts;
    /** The parts in a whole turn. The default is 360. */
    uint32_t per_turn;
} Flush2dAngle;
#define FLUSH2D_ANGLE_DEFAULT {0, 360}

/** Something placed freely in a map: a wall, a spawn point, a trigger. */
typedef struct Flush2dMapObject {
    /** Its place among the map's objects, by which to ask for its name, class and properties. */
    uint32_t index;
    /** Its layer's place among the layers. */
    uint32_t layer;
    /** Its id in the editor, which is the tag of any body made from it. */
    uint32_t id;
    /** The id of the tile that it shows, or 0. */
    uint32_t tile_id;
    /** A box around it. A point's has no size. */
    Flush2dRect rect;
    /** Its form. */
    Flush2dObjectShape shape;
} Flush2dMapObject;

/** One cell of a map's layer that holds something, solid or not. */
typedef struct Flush2dMapTile {
    /** In an infinite map it may be negative. */
    int32_t col;
    /** In an infinite map it may be negative. */
    int32_t row;
    /** Its box, with the layer's offset. */
    Flush2dRect rect;
    /** Tiled's global id without its flip bits, LDtk's value or tile id, or a grid's number. */
    uint32_t id;
    /** Its id within its tileset, if it has one. */
    uint32_t local_id;
    /** Whether it is mirrored left to right. */
    Flush2dFlag flipped_x;
    /** Whether it is mirrored top to bottom. */
    Flush2dFlag flipped_y;
    /** Whether its axes are swapped, which comes before the mirrors. */
    Flush2dFlag flipped_diagonally;
} Flush2dMapTile;

/**
 * Walking as in a platformer: across first, following slopes and stairs, and then up or down.
 * The default does not climb.
 */
typedef struct Flush2dClimb {
    /** The side that is up. With none, the move does not climb, and may have no step or slope. */
    Flush2dSide up;
    /** The rise of the steepest slope that it walks on. The default is 1. */
    uint32_t rise;
    /** The run of that slope. The default is 1. */
    uint32_t run;
    /** The highest edge that it walks up or down. */
    uint32_t step;
} Flush2dClimb;
#define FLUSH2D_CLIMB_DEFAULT {0, 1, 1, 0}

/** How to make a move. The default slides along the line. */
typedef struct Flush2dMoveOptions {
    /** What happens at a blocked step. */
    Flush2dResponse response;
    /** The order of the steps. */
    Flush2dMovePath path;
    /** How often a bounce may turn round, up to 65,535. The default is 4. */
    uint32_t bounces;
    /** Walks on slopes and stairs. */
    Flush2dClimb climb;
    /** Pushes pushable bodies, in chains of at most this many. */
    uint32_t push;
    /** Pushable bodies that rest on this side of a pushed one travel with it. */
    Flush2dSide stack;
    /** Takes along the pushable bodies that rest on these sides. */
    Flush2dSide carry;
    /** Whether a stalled push counts as a crush. */
    Flush2dCrush crush;
    /** Eases a straight move or a leg around a corner, by a sideways shift of at most this many units. */
    uint32_t assist;
    /** Limits that to steps toward these sides. Under gravity, leave out the one that is down. */
    Flush2dSide assist_toward;
    /** Ignores one-way bodies and cells. */
    Flush2dFlag drop_through;
    /** Shows that the struct began as its `_DEFAULT`, so that a zero in it is meant. The default is 1. */
    uint32_t from_default;
} Flush2dMoveOptions;
#define FLUSH2D_MOVE_OPTIONS_DEFAULT {0, 0, 4, {0, 1, 1, 0}, 0, 0, 0, 0, 0, 0, 0, 1}

/** One body's move in a step. */
typedef struct Flush2dIntent {
    /** The body, which may have only one. */
    Flush2dBodyId body;
    /** Its displacement. */
    Flush2dVector by;
    /** A lower priority moves first, and then the earlier spawn. */
    int32_t priority;
    /** Which of the step's options it has, counted from 1. With 0 it slides along the line. */
    uint32_t options;
} Flush2dIntent;

/** Where a move ended. The world has the rest of its report, until the next move, check or step. */
typedef struct Flush2dMoved {
    /** The body's least corner. */
    Flush2dVector at;
    /** How it went. */
    Flush2dMoveStatus status;
    /** The sides toward which a step was blocked: the time to zero a velocity. */
    Flush2dSide blocked;
    /** After a move that climbs: whether it stands on something. */
    Flush2dFlag grounded;
    /** How many contacts it made. */
    uint32_t hit_count;
} Flush2dMoved;

/** A contact that blocked a step. */
typedef struct Flush2dHit {
    /** What blocked it, if anything: only a cast that misses has none. */
    Flush2dBlocker blocker;
    /** Out of the blocker, in lowest terms. It is zero for a cast that starts inside. */
    Flush2dVector normal;
    /** The mover's least corner at that moment. */
    Flush2dVector at;
    /** Where they touch. */
    Flush2dVector point;
} Flush2dHit;

/** More about a move. */
typedef struct Flush2dReport {
    /** The body's box before it. */
    Flush2dRect start;
    /** What it still lacks of its target. */
    Flush2dVector rest;
    /** The sideways shift that an assist made. */
    Flush2dVector shift;
    /** After a move that climbs: what it stands on, if anything. */
    Flush2dBlocker ground;
    /** Out of that ground, in lowest terms. */
    Flush2dVector ground_normal;
} Flush2dReport;

/** The two halves of 64 bits, each signed. */
typedef struct Flush2dHalves {
    /** The low 32 bits. */
    int32_t low;
    /** The high 32 bits. */
    int32_t high;
} Flush2dHalves;

/** What a cell is made of. The default is a solid block. */
typedef struct Flush2dMaterial {
    /** It is solid to bodies whose mask meets these layers, so 0 is empty. The default is 1. */
    uint32_t layers;
    /** The only side through which it blocks, if it is one-way. */
    Flush2dSide one_way;
    /** Makes it solid to nothing. Bodies whose mask meets its layers get events instead. */
    Flush2dFlag sensor;
    /** A number of the game's own. */
    uint32_t tag;
    /** The part of the cell that counts. */
    Flush2dShape shape;
    /** Shows that the struct began as its `_DEFAULT`, so that a zero in it is meant. The default is 1. */
    uint32_t from_default;
} Flush2dMaterial;
#define FLUSH2D_MATERIAL_DEFAULT {1, 0, 0, 0, {0, {0, {{0, 0}}}}, 1}

/** A cell, with its material. */
typedef struct Flush2dTile {
    /** Which cell. */
    Flush2dCell cell;
    /** What it is made of. */
    Flush2dMaterial material;
} Flush2dTile;
#define FLUSH2D_TILE_DEFAULT {{0, 0}, {1, 0, 0, 0, {0, {0, {{0, 0}}}}, 1}}

/** Where the terrain's cells lie. */
typedef struct Flush2dTerrainGrid {
    /** The size of one cell. */
    Flush2dVector cell_size;
    /** The number of columns. */
    uint32_t cols;
    /** The number of rows. */
    uint32_t rows;
    /** The least corner of the first cell. The default is zero. */
    Flush2dVector origin;
    /** What lies around it. The default is open. */
    Flush2dOutside outside;
} Flush2dTerrainGrid;

/**
 * Turns a speed into whole units and keeps the remainder. Keep one for each axis of each body, and
 * roll it back with the world.
 */
typedef struct Flush2dTravel {
    /** The low half of the remainder's bits. */
    int32_t low;
    /** The high half. */
    int32_t high;
} Flush2dTravel;

/** Copies what did not fit of this thread's latest list. `bytes` is the size of just those items. */
Flush2dCode flush2d_list_rest(void *into, size_t bytes);

/** Its cause, as a sentence. */
Flush2dCode flush2d_failure_message(char *results, uint32_t capacity, uint32_t *count);

/** What was in the way, if it was blocked. */
Flush2dCode flush2d_failure_blocker(Flush2dBlocker *result);

/** A vector's length, to the nearest unit. */
Flush2dCode flush2d_vector_length(int32_t vector_x, int32_t vector_y, uint32_t *result);

/**
 * A vector of this length in the same direction, each part to the nearest unit: for one speed along
 * diagonals, with no floats. Zero stays zero, and a negative length points the other way.
 */
Flush2dCode flush2d_vector_with_length(int32_t vector_x, int32_t vector_y, int32_t length, Flush2dVector *result);

/** A convex polygon, without its repeated corners and those in the middle of a side. */
Flush2dCode flush2d_shape_polygon(const Flush2dVector *corners, uint32_t corners_count, Flush2dShape *result);

/** The least box around a convex polygon in world coordinates, and the polygon in that box. */
Flush2dCode flush2d_shape_enclose(const Flush2dVector *corners, uint32_t corners_count, Flush2dPlacedShape *result);

/** The shape in `rect`, turned about its middle. Corners are rounded, so always turn the upright original. */
Flush2dCode flush2d_shape_turned(const Flush2dShape *shape, const Flush2dRect *rect, const Flush2dAngle *angle, Flush2dPlacedShape *result);

/** The nearest of `per_turn` directions to the one in which a vector points. */
Flush2dCode flush2d_angle_of(int32_t vector_x, int32_t vector_y, uint32_t per_turn, Flush2dAngle *result);

/** A vector of this length in this direction, to the nearest unit. */
Flush2dCode flush2d_angle_to_vector(const Flush2dAngle *angle, int32_t length, Flush2dVector *result);

/** Splits any closed outline of up to 1,024 points into convex pieces, each fit to be a body. */
Flush2dCode flush2d_outline_split(const Flush2dVector *corners, uint32_t corners_count, Flush2dPlacedShape *results, uint32_t capacity, uint32_t *count);

/** The convex hull of points in any order, cut down to 8 corners. */
Flush2dCode flush2d_outline_hull(const Flush2dVector *corners, uint32_t corners_count, Flush2dVector *results, uint32_t capacity, uint32_t *count);

/** The corners of a sector of up to half a circle, which turns from +x toward +y. */
Flush2dCode flush2d_outline_sector(int32_t center_x, int32_t center_y, uint32_t radius, const Flush2dAngle *start, const Flush2dAngle *finish, Flush2dVector *results, uint32_t capacity, uint32_t *count);

/** The corners of a box with the given half sizes, turned about its centre. */
Flush2dCode flush2d_outline_rotated_box(int32_t center_x, int32_t center_y, int32_t half_x, int32_t half_y, const Flush2dAngle *angle, Flush2dVector *results, uint32_t capacity, uint32_t *count);

/** Whether two convex polygons overlap. Touching is not overlapping. */
Flush2dCode flush2d_outline_overlaps(const Flush2dVector *first, uint32_t first_count, const Flush2dVector *second, uint32_t second_count, bool *result);

/** The nearest whole number of units to a 32-bit float. Halves go away from zero, and a NaN is an error. */
Flush2dCode flush2d_scale_to_units(float pixels, uint32_t units_per_pixel, int32_t *result);

/** A length or a coordinate in pixels, for drawing. */
Flush2dCode flush2d_scale_to_pixels(int32_t units, uint32_t units_per_pixel, float *result);

/** Disposes of it. */
Flush2dCode flush2d_loaded_map_free(Flush2dLoadedMap loaded_map);

/**
 * A new world with all that is solid in the map. It fails if nothing is, or if a tileset that
 * matters was not supplied.
 */
Flush2dCode flush2d_loaded_map_create_world(Flush2dLoadedMap loaded_map, Flush2dWorld *result);

/**
 * What was left out or guessed.
 * It is text, with a line for each.
 */
Flush2dCode flush2d_loaded_map_notes(Flush2dLoadedMap loaded_map, char *results, uint32_t capacity, uint32_t *count);

/** The size of a cell. LDtk's layers may each have their own; this is the first grid's. */
Flush2dCode flush2d_loaded_map_cell_size(Flush2dLoadedMap loaded_map, Flush2dVector *result);

/** Its columns and rows, unless it is an infinite map or a world. */
Flush2dCode flush2d_loaded_map_size_in_cells(Flush2dLoadedMap loaded_map, Flush2dVector *result, bool *found);

/** Which level of an LDtk project it is, unless it is a whole world. */
Flush2dCode flush2d_loaded_map_level(Flush2dLoadedMap loaded_map, char *results, uint32_t capacity, uint32_t *count, bool *found);

/**
 * The levels of its LDtk project.
 * It is text, with a line for each.
 */
Flush2dCode flush2d_loaded_map_levels(Flush2dLoadedMap loaded_map, char *results, uint32_t capacity, uint32_t *count);

/** Where the level lies in its LDtk world. All other positions are within the level. */
Flush2dCode flush2d_loaded_map_world_offset(Flush2dLoadedMap loaded_map, Flush2dVector *result);

/** One of the map's own properties, as text. */
Flush2dCode flush2d_loaded_map_property(Flush2dLoadedMap loaded_map, const char *name, char *results, uint32_t capacity, uint32_t *count, bool *found);

/**
 * The names of the map's own properties. A class's member is `name.member`, and a list's first item `name.0`.
 * It is text, with a line for each.
 */
Flush2dCode flush2d_loaded_map_property_names(Flush2dLoadedMap loaded_map, char *results, uint32_t capacity, uint32_t *count);

/**
 * One of the map's own properties, as a switch. `false`, `no`, `off`, `none`, zero and an empty list are
 * off, and so is a class with a member such as `enabled` that is off. Anything else is on, even no text.
 */
Flush2dCode flush2d_loaded_map_flag(Flush2dLoadedMap loaded_map, const char *name, bool *result, bool *found);

/**
 * The paths of its layers, such as `Castle/Walls`, from bottom to top. A layer goes by its place here.
 * It is text, with a line for each.
 */
Flush2dCode flush2d_loaded_map_layers(Flush2dLoadedMap loaded_map, char *results, uint32_t capacity, uint32_t *count);

/** A layer's own name, without those of its groups. */
Flush2dCode flush2d_loaded_map_layer_name(Flush2dLoadedMap loaded_map, uint32_t layer, char *results, uint32_t capacity, uint32_t *count);

/** What a layer holds. */
Flush2dCode flush2d_loaded_map_layer_kind(Flush2dLoadedMap loaded_map, uint32_t layer, Flush2dLayerKind *result);

/** The box of a layer's cell at column 0 and row 0, which gives its offset and its cells' size. */
Flush2dCode flush2d_loaded_map_layer_first_cell(Flush2dLoadedMap loaded_map, uint32_t layer, Flush2dRect *result);

/**
 * Why a tileset that a layer draws from could not be read, if one could not. Its tiles then have their
 * ids, but no class, properties or shapes.
 */
Flush2dCode flush2d_loaded_map_layer_missing_tileset(Flush2dLoadedMap loaded_map, uint32_t layer, char *results, uint32_t capacity, uint32_t *count, bool *found);

/**
 * The names of a layer's properties, with those of its class and its groups.
 * It is text, with a line for each.
 */
Flush2dCode flush2d_loaded_map_layer_property_names(Flush2dLoadedMap loaded_map, uint32_t layer, char *results, uint32_t capacity, uint32_t *count);

/** One of a layer's properties, as a switch by the rule of the map's own. */
Flush2dCode flush2d_loaded_map_layer_flag(Flush2dLoadedMap loaded_map, uint32_t layer, const char *name, bool *result, bool *found);

/** One of a layer's properties, as text. */
Flush2dCode flush2d_loaded_map_layer_property(Flush2dLoadedMap loaded_map, uint32_t layer, const char *name, char *results, uint32_t capacity, uint32_t *count, bool *found);

/** A layer's tiles, in the file's order. */
Flush2dCode flush2d_loaded_map_tiles(Flush2dLoadedMap loaded_map, uint32_t layer, Flush2dMapTile *results, uint32_t capacity, uint32_t *count);

/** The class of a layer's tiles with this id, the name of an LDtk value, or a grid's symbol. It may be empty. */
Flush2dCode flush2d_loaded_map_tile_class(Flush2dLoadedMap loaded_map, uint32_t layer, uint32_t id, char *results, uint32_t capacity, uint32_t *count);

/** The name of the tileset of a layer's tiles with this id. It may be empty. */
Flush2dCode flush2d_loaded_map_tile_tileset(Flush2dLoadedMap loaded_map, uint32_t layer, uint32_t id, char *results, uint32_t capacity, uint32_t *count);

/** One of the properties of a layer's tiles with this id, as text. */
Flush2dCode flush2d_loaded_map_tile_property(Flush2dLoadedMap loaded_map, uint32_t layer, uint32_t id, const char *name, char *results, uint32_t capacity, uint32_t *count, bool *found);

/**
 * The names of the properties of a layer's tiles with this id.
 * It is text, with a line for each.
 */
Flush2dCode flush2d_loaded_map_tile_property_names(Flush2dLoadedMap loaded_map, uint32_t layer, uint32_t id, char *results, uint32_t capacity, uint32_t *count);

/** One of the properties of a layer's tiles with this id, as a switch by the rule of the map's own. */
Flush2dCode flush2d_loaded_map_tile_flag(Flush2dLoadedMap loaded_map, uint32_t layer, uint32_t id, const char *name, bool *result, bool *found);

/**
 * Its objects, or only those with this name or class.
 * `name` may be null.
 */
Flush2dCode flush2d_loaded_map_objects(Flush2dLoadedMap loaded_map, const char *name, Flush2dMapObject *results, uint32_t capacity, uint32_t *count);

/** An object's name, which may be empty. */
Flush2dCode flush2d_loaded_map_object_name(Flush2dLoadedMap loaded_map, uint32_t index, char *results, uint32_t capacity, uint32_t *count);

/** An object's class, or an entity's kind. It may be empty. */
Flush2dCode flush2d_loaded_map_object_class(Flush2dLoadedMap loaded_map, uint32_t index, char *results, uint32_t capacity, uint32_t *count);

/** One of an object's properties, as text. */
Flush2dCode flush2d_loaded_map_object_property(Flush2dLoadedMap loaded_map, uint32_t index, const char *name, char *results, uint32_t capacity, uint32_t *count, bool *found);

/**
 * The names of an object's properties, with those of its template, its tile and its class.
 * It is text, with a line for each.
 */
Flush2dCode flush2d_loaded_map_object_property_names(Flush2dLoadedMap loaded_map, uint32_t index, char *results, uint32_t capacity, uint32_t *count);

/** One of an object's properties, as a switch by the rule of the map's own. */
Flush2dCode flush2d_loaded_map_object_flag(Flush2dLoadedMap loaded_map, uint32_t index, const char *name, bool *result, bool *found);

/** An object's LDtk point, or array of points such as a patrol route, in units. */
Flush2dCode flush2d_loaded_map_object_points(Flush2dLoadedMap loaded_map, uint32_t index, const char *name, Flush2dVector *results, uint32_t capacity, uint32_t *count);

/** Disposes of it. */
Flush2dCode flush2d_map_loader_free(Flush2dMapLoader map_loader);

/** A loader that makes this many units of each of a map's pixels. */
Flush2dCode flush2d_map_loader_new(uint32_t units_per_pixel, Flush2dMapLoader *result);

/**
 * Supplies a tileset, template or level that a map names. Give its path as you will give the map's,
 * or its bare name to have it stand for that name in any folder.
 */
Flush2dCode flush2d_map_loader_add_file(Flush2dMapLoader map_loader, const char *path, const void *bytes, uint32_t bytes_count);

/** Sets the size of a cell in pixels, for text grids and CSV. It starts as 16 by 16. */
Flush2dCode flush2d_map_loader_set_grid_cell(Flush2dMapLoader map_loader, int32_t pixels_x, int32_t pixels_y);

/** Picks a level of an LDtk project by its name or IID. Otherwise it is the first. */
Flush2dCode flush2d_map_loader_set_level(Flush2dMapLoader map_loader, const char *name);

/** Reads all the levels of an LDtk world as one map. */
Flush2dCode flush2d_map_loader_set_whole_world(Flush2dMapLoader map_loader);

/** Names the supplied `.tiled-project` that holds the defaults of a map's classes. */
Flush2dCode flush2d_map_loader_set_project(Flush2dMapLoader map_loader, const char *path);

/** Makes a layer solid, or every layer in a group. The other selections narrow it. */
Flush2dCode flush2d_map_loader_select_layer(Flush2dMapLoader map_loader, const char *name);

/** Keeps the tiles and objects on which this property is on, or whose class it names. */
Flush2dCode flush2d_map_loader_select_property(Flush2dMapLoader map_loader, const char *name);

/** Keeps the tiles with ids from `first` to `last`, and those of earlier calls. */
Flush2dCode flush2d_map_loader_select_ids(Flush2dMapLoader map_loader, uint32_t first, uint32_t last);

/** Gives a material to the tiles and objects of a class, a symbol, an id or a range such as `26-51`. */
Flush2dCode flush2d_map_loader_select_key(Flush2dMapLoader map_loader, const char *key, const Flush2dMaterial *material);

/** Adds the entries of a legend, written as for `flush2d map --legend`. It can describe slopes. */
Flush2dCode flush2d_map_loader_select_legend(Flush2dMapLoader map_loader, const char *text);

/** Makes every tile that has collision shapes solid. With `only`, no other tile is. */
Flush2dCode flush2d_map_loader_select_shapes(Flush2dMapLoader map_loader, bool only);

/** Makes each solid tile fill its cell, whatever shapes it has. */
Flush2dCode flush2d_map_loader_select_whole_cells(Flush2dMapLoader map_loader);

/**
 * Reads a map, telling its format from its content. The files that it names are relative to `path`.
 * The selections so far decide what is solid in it.
 */
Flush2dCode flush2d_map_loader_read(Flush2dMapLoader map_loader, const char *path, const void *bytes, uint32_t bytes_count, Flush2dLoadedMap *result);

/** Disposes of it. */
Flush2dCode flush2d_world_free(Flush2dWorld world);

/**
 * Adds a body. It can be blocked, by something solid to it.
 * `options` may be null.
 */
Flush2dCode flush2d_world_spawn(Flush2dWorld world, const Flush2dRect *rect, const Flush2dBodyOptions *options, Flush2dBodyId *result);

/** Removes a body, and the sensors attached to it. */
Flush2dCode flush2d_world_remove(Flush2dWorld world, Flush2dBodyId body);

/** Whether a handle names a body that is in this world. */
Flush2dCode flush2d_world_contains(Flush2dWorld world, Flush2dBodyId body, bool *result);

/** What errors and `diff` call a body, such as `body 1`. */
Flush2dCode flush2d_world_name_of(Flush2dWorld world, Flush2dBodyId body, char *results, uint32_t capacity, uint32_t *count);

/** The number of bodies, sensors included. */
Flush2dCode flush2d_world_count_bodies(Flush2dWorld world, uint32_t *result);

/** Every body, in an order that is the same on every machine. */
Flush2dCode flush2d_world_get_bodies(Flush2dWorld world, Flush2dBodyId *results, uint32_t capacity, uint32_t *count);

/** A body's box. */
Flush2dCode flush2d_world_get_rect(Flush2dWorld world, Flush2dBodyId body, Flush2dRect *result);

/** All else about a body. */
Flush2dCode flush2d_world_get_options(Flush2dWorld world, Flush2dBodyId body, Flush2dBodyOptions *result);

/** Teleports or resizes a body, which keeps its shape. It can be blocked only where it ends. */
Flush2dCode flush2d_world_place(Flush2dWorld world, Flush2dBodyId body, const Flush2dRect *rect);

/** Gives a body another box and shape at once: to crouch, say. It can be blocked. */
Flush2dCode flush2d_world_set_shape(Flush2dWorld world, Flush2dBodyId body, const Flush2dRect *rect, const Flush2dShape *shape);

/**
 * Replaces a body's box and all its options, so any that is left out goes back to its default. It keeps its
 * handle, and its attached sensors follow its centre. It can be blocked.
 * `options` may be null.
 */
Flush2dCode flush2d_world_set_body(Flush2dWorld world, Flush2dBodyId body, const Flush2dRect *rect, const Flush2dBodyOptions *options);

/**
 * Turns a body on the spot, from the angle `start` that it has now. `upright` is the body at no angle, of
 * which only the size and shape matter. The pivot is the middle of that box. It can be blocked.
 */
Flush2dCode flush2d_world_turn(Flush2dWorld world, Flush2dBodyId body, const Flush2dPlacedShape *upright, const Flush2dAngle *start, const Flush2dAngle *finish);

/** Changes what is solid to a body. It can be blocked, by an overlap that would become solid. */
Flush2dCode flush2d_world_set_filter(Flush2dWorld world, Flush2dBodyId body, const Flush2dFilter *filter);

/** Changes the side through which a body meets others. With none, that is every side. It can be blocked. */
Flush2dCode flush2d_world_set_one_way(Flush2dWorld world, Flush2dBodyId body, Flush2dSide side);

/** Changes which movers may push a body. */
Flush2dCode flush2d_world_set_pushers(Flush2dWorld world, Flush2dBodyId body, uint32_t pushers);

/** Changes a body's tag. */
Flush2dCode flush2d_world_set_tag(Flush2dWorld world, Flush2dBodyId body, uint64_t tag);

/**
 * Takes the sensor events since the last call, oldest first. Until then they are part of the state.
 * None is lost: any that the caller does not get come first in the next call.
 */
Flush2dCode flush2d_world_drain_events(Flush2dWorld world, Flush2dSensorEvent *results, uint32_t capacity, uint32_t *count);

/**
 * Sweeps a box that is no body until something stops it. If nothing does, the result has no
 * blocker, and its `at` is where the box ended.
 * `probe` may be null.
 */
Flush2dCode flush2d_world_cast(Flush2dWorld world, const Flush2dRect *rect, int32_t by_x, int32_t by_y, const Flush2dProbe *probe, Flush2dHit *result);

/**
 * Everything that a cast would meet if nothing stopped it, nearest first.
 * `probe` may be null.
 */
Flush2dCode flush2d_world_cast_all(Flush2dWorld world, const Flush2dRect *rect, int32_t by_x, int32_t by_y, const Flush2dProbe *probe, Flush2dHit *results, uint32_t capacity, uint32_t *count);

/**
 * A cast for each shot. For more than a handful this is quicker than a call for each.
 * `probe` may be null.
 */
Flush2dCode flush2d_world_cast_many(Flush2dWorld world, const Flush2dShot *shots, uint32_t shots_count, const Flush2dProbe *probe, Flush2dHit *results, uint32_t capacity, uint32_t *count);

/**
 * Sweeps a convex polygon along the true line, and gives the first thing that it would overlap.
 * `probe` may be null.
 */
Flush2dCode flush2d_world_convex_cast(Flush2dWorld world, const Flush2dVector *corners, uint32_t corners_count, int32_t by_x, int32_t by_y, const Flush2dProbe *probe, Flush2dRayHit *result, bool *found);

/**
 * The first thing that a line touches. It never slips along a seam, and if A sees B then B sees A.
 * `probe` may be null.
 */
Flush2dCode flush2d_world_ray(Flush2dWorld world, int32_t start_x, int32_t start_y, int32_t by_x, int32_t by_y, const Flush2dProbe *probe, Flush2dRayHit *result, bool *found);

/**
 * Everything that a line touches, nearest first.
 * `probe` may be null.
 */
Flush2dCode flush2d_world_ray_all(Flush2dWorld world, int32_t start_x, int32_t start_y, int32_t by_x, int32_t by_y, const Flush2dProbe *probe, Flush2dRayHit *results, uint32_t capacity, uint32_t *count);

/**
 * The least corner of the nearest place, at most `within` units away, where such a body could be spawned.
 * `probe` may be null.
 */
Flush2dCode flush2d_world_nearest_free(Flush2dWorld world, const Flush2dRect *rect, uint32_t within, const Flush2dProbe *probe, Flush2dVector *result, bool *found);

/**
 * What would refuse a body of this box and probe, if anything.
 * `probe` may be null.
 */
Flush2dCode flush2d_world_blocker_in(Flush2dWorld world, const Flush2dRect *rect, const Flush2dProbe *probe, Flush2dBlocker *result, bool *found);

/** Everything that would block one step of a body toward a side. */
Flush2dCode flush2d_world_touching(Flush2dWorld world, Flush2dBodyId body, Flush2dSide side, Flush2dBlocker *results, uint32_t capacity, uint32_t *count);

/** Whether anything would block one step of a body toward a side. */
Flush2dCode flush2d_world_is_touching(Flush2dWorld world, Flush2dBodyId body, Flush2dSide side, bool *result);

/** What overlaps a box: bodies in spawn order, and then cells. */
Flush2dCode flush2d_world_query_rect(Flush2dWorld world, const Flush2dRect *rect, uint32_t mask, Flush2dBlocker *results, uint32_t capacity, uint32_t *count);

/** What holds a point: bodies in spawn order, and then cells. */
Flush2dCode flush2d_world_query_point(Flush2dWorld world, int32_t point_x, int32_t point_y, uint32_t mask, Flush2dBlocker *results, uint32_t capacity, uint32_t *count);

/** What overlaps a convex polygon: bodies in spawn order, and then cells. */
Flush2dCode flush2d_world_query_convex(Flush2dWorld world, const Flush2dVector *corners, uint32_t corners_count, uint32_t mask, Flush2dBlocker *results, uint32_t capacity, uint32_t *count);

/** What a point passes through as it walks between two places, nearest first. For sight, use a ray. */
Flush2dCode flush2d_world_query_segment(Flush2dWorld world, int32_t start_x, int32_t start_y, int32_t finish_x, int32_t finish_y, uint32_t mask, Flush2dBlocker *results, uint32_t capacity, uint32_t *count);

/** The outlines of every body, and of the cells that are on some layer. */
Flush2dCode flush2d_world_draw(Flush2dWorld world, Flush2dDebugLine *results, uint32_t capacity, uint32_t *count);

/**
 * What a move would do: its target, path, end, blockers and contacts. It changes nothing.
 * `options` may be null.
 */
Flush2dCode flush2d_world_draw_move(Flush2dWorld world, Flush2dBodyId body, int32_t by_x, int32_t by_y, const Flush2dMoveOptions *options, Flush2dDebugLine *results, uint32_t capacity, uint32_t *count);

/**
 * Moves a body by a displacement, as far as it can go. Being blocked is no error.
 * `options` may be null.
 */
Flush2dCode flush2d_world_move_by(Flush2dWorld world, Flush2dBodyId body, int32_t by_x, int32_t by_y, const Flush2dMoveOptions *options, Flush2dMoved *result);

/**
 * Moves a body's least corner toward a goal, as far as it can go. Being blocked is no error.
 * `options` may be null.
 */
Flush2dCode flush2d_world_move_to(Flush2dWorld world, Flush2dBodyId body, int32_t goal_x, int32_t goal_y, const Flush2dMoveOptions *options, Flush2dMoved *result);

/**
 * Reports what a move by a displacement would do, and changes nothing.
 * `options` may be null.
 */
Flush2dCode flush2d_world_check_by(Flush2dWorld world, Flush2dBodyId body, int32_t by_x, int32_t by_y, const Flush2dMoveOptions *options, Flush2dMoved *result);

/**
 * Reports what a move toward a goal would do, and changes nothing.
 * `options` may be null.
 */
Flush2dCode flush2d_world_check_to(Flush2dWorld world, Flush2dBodyId body, int32_t goal_x, int32_t goal_y, const Flush2dMoveOptions *options, Flush2dMoved *result);

/**
 * Moves many bodies in one tick, and lists the results in the order given. With `follow`, a body
 * whose first hit would be one that has yet to move lets that one go first.
 */
Flush2dCode flush2d_world_step(Flush2dWorld world, const Flush2dIntent *intents, uint32_t intents_count, const Flush2dMoveOptions *options, uint32_t options_count, bool follow, Flush2dMoved *results, uint32_t capacity, uint32_t *count);

/** Makes a step in which each body slides by the displacement at its place, with no priority or options. */
Flush2dCode flush2d_world_slide_all(Flush2dWorld world, const Flush2dBodyId *bodies, uint32_t bodies_count, const Flush2dVector *by, uint32_t by_count, bool follow, Flush2dMoved *results, uint32_t capacity, uint32_t *count);

/** The contacts that a body made in the latest move, check or step, in order. */
Flush2dCode flush2d_world_get_hits(Flush2dWorld world, Flush2dBodyId body, Flush2dHit *results, uint32_t capacity, uint32_t *count);

/** More about a body's part in the latest move, check or step. */
Flush2dCode flush2d_world_get_report(Flush2dWorld world, Flush2dBodyId body, Flush2dReport *result);

/** The sensor events of a body's part in the latest move, check or step. A move also queues them. */
Flush2dCode flush2d_world_get_events(Flush2dWorld world, Flush2dBodyId body, Flush2dSensorEvent *results, uint32_t capacity, uint32_t *count);

/** The bodies on which a body had an effect in the latest move, check or step, in spawn order. */
Flush2dCode flush2d_world_get_affected(Flush2dWorld world, Flush2dBodyId body, Flush2dMoveEffect effect, Flush2dBodyId *results, uint32_t capacity, uint32_t *count);

/** A world with no terrain and no bodies. */
Flush2dCode flush2d_world_new(Flush2dWorld *result);

/** Loads a saved world, from any language, and checks it as spawning would. Bodies keep their handles. */
Flush2dCode flush2d_world_from_json(const char *json, Flush2dWorld *result);

/** The whole state as versioned JSON, which later releases will also read. */
Flush2dCode flush2d_world_to_json(Flush2dWorld world, char *results, uint32_t capacity, uint32_t *count);

/** Copies this world into another, reusing its memory. Queued events are copied too. */
Flush2dCode flush2d_world_save(Flush2dWorld world, Flush2dWorld snapshot);

/**
 * Becomes a copy of a snapshot. A handle from a spawn that this undoes will name the next body
 * spawned, so keep handles in the state that you roll back.
 */
Flush2dCode flush2d_world_restore(Flush2dWorld world, Flush2dWorld snapshot);

/** A hash of everything that can affect a result, the same on every machine and in every language. */
Flush2dCode flush2d_world_checksum(Flush2dWorld world, uint64_t *result);

/** The checksum as two numbers, for where one of 64 bits would be garbage or would not fit. */
Flush2dCode flush2d_world_checksum_halves(Flush2dWorld world, Flush2dHalves *result);

/**
 * Names each thing that differs, for hunting a desync.
 * It is text, with a line for each.
 */
Flush2dCode flush2d_world_diff(Flush2dWorld world, Flush2dWorld other, char *results, uint32_t capacity, uint32_t *count);

/** The axis that wins ties, and that leads on the axes path. */
Flush2dCode flush2d_world_get_first_axis(Flush2dWorld world, Flush2dAxis *result);

/** Sets the axis that wins ties, and that leads on the axes path. It starts as x. */
Flush2dCode flush2d_world_set_first_axis(Flush2dWorld world, Flush2dAxis axis);

/**
 * Replaces the terrain with one drawn as text: a line to a row, and a character to a cell. `#` is
 * solid and `.` is empty, unless they are among `symbols`, each of which has one of `materials`.
 * It can be blocked.
 * `symbols` may be null.
 * `materials` may be null.
 */
Flush2dCode flush2d_world_set_rows(Flush2dWorld world, const char *text, int32_t cell_size_x, int32_t cell_size_y, const char *symbols, const Flush2dMaterial *materials, uint32_t materials_count);

/** Replaces the terrain with a copy of this one. It can be blocked. */
Flush2dCode flush2d_world_set_terrain(Flush2dWorld world, Flush2dTerrain terrain);

/** A copy of the terrain. It is cheap, since the two share their cells until one is changed. */
Flush2dCode flush2d_world_copy_terrain(Flush2dWorld world, Flush2dTerrain *result);

/** Where the terrain's cells lie. */
Flush2dCode flush2d_world_get_grid(Flush2dWorld world, Flush2dTerrainGrid *result);

/** Changes a cell. It can be blocked, by a body on it. */
Flush2dCode flush2d_world_set_cell(Flush2dWorld world, uint32_t cell_col, uint32_t cell_row, const Flush2dMaterial *material);

/** Changes many cells, or if one is refused none. It can be blocked. */
Flush2dCode flush2d_world_set_cells(Flush2dWorld world, const Flush2dTile *tiles, uint32_t tiles_count);

/** A cell's material, if it is in the grid. */
Flush2dCode flush2d_world_get_cell(Flush2dWorld world, uint32_t cell_col, uint32_t cell_row, Flush2dMaterial *result, bool *found);

/** The cell that holds a point, if any does. */
Flush2dCode flush2d_world_cell_at(Flush2dWorld world, int32_t point_x, int32_t point_y, Flush2dCell *result, bool *found);

/** A cell's box, if it is in the grid. */
Flush2dCode flush2d_world_cell_rect(Flush2dWorld world, uint32_t cell_col, uint32_t cell_row, Flush2dRect *result, bool *found);

/** Every cell that a box overlaps, empty ones too, by row and then column. */
Flush2dCode flush2d_world_tiles_in(Flush2dWorld world, const Flush2dRect *rect, Flush2dTile *results, uint32_t capacity, uint32_t *count);

/** Moves the terrain and every body alike, so that an endless world can stay near the origin. */
Flush2dCode flush2d_world_shift(Flush2dWorld world, int32_t by_x, int32_t by_y);

/** Disposes of it. */
Flush2dCode flush2d_terrain_free(Flush2dTerrain terrain);

/** A grid of empty cells. */
Flush2dCode flush2d_terrain_new(const Flush2dTerrainGrid *grid, Flush2dTerrain *result);

/**
 * A grid drawn as text: a line to a row, and a character to a cell. `#` is solid and `.` is empty,
 * unless they are among `symbols`, each of which has one of `materials`.
 * `symbols` may be null.
 * `materials` may be null.
 */
Flush2dCode flush2d_terrain_from_rows(const char *text, int32_t cell_size_x, int32_t cell_size_y, const char *symbols, const Flush2dMaterial *materials, uint32_t materials_count, Flush2dTerrain *result);

/**
 * A grid of another size, which starts at what is the cell `first` of this one. Cells that both
 * have are copied, and the others are empty.
 */
Flush2dCode flush2d_terrain_window(Flush2dTerrain terrain, int32_t first_x, int32_t first_y, uint32_t cols, uint32_t rows, Flush2dTerrain *result);

/** Where its cells lie. */
Flush2dCode flush2d_terrain_get_grid(Flush2dTerrain terrain, Flush2dTerrainGrid *result);

/** Moves the least corner of the first cell. */
Flush2dCode flush2d_terrain_set_origin(Flush2dTerrain terrain, int32_t origin_x, int32_t origin_y);

/** Sets what lies around the grid. */
Flush2dCode flush2d_terrain_set_outside(Flush2dTerrain terrain, Flush2dOutside outside);

/** A cell's material, if it is in the grid. */
Flush2dCode flush2d_terrain_get_cell(Flush2dTerrain terrain, uint32_t cell_col, uint32_t cell_row, Flush2dMaterial *result, bool *found);

/** Changes a cell. */
Flush2dCode flush2d_terrain_set_cell(Flush2dTerrain terrain, uint32_t cell_col, uint32_t cell_row, const Flush2dMaterial *material);

/** One with no remainder, which is all zeros. */
Flush2dCode flush2d_travel_start(Flush2dTravel *result);

/** The whole units covered in one tick, at `hz` ticks a second. */
Flush2dCode flush2d_travel_advance(Flush2dTravel *travel, int32_t units_per_second, uint32_t hz, int32_t *result);

/** The whole units covered in one of a clock's ticks. */
Flush2dCode flush2d_travel_advance_tick(Flush2dTravel *travel, int32_t units_per_second, Flush2dClock clock, int32_t *result);

/** The whole units covered in a frame of any length. */
Flush2dCode flush2d_travel_advance_seconds(Flush2dTravel *travel, int32_t units_per_second, double seconds, int32_t *result);

/** Disposes of it. */
Flush2dCode flush2d_clock_free(Flush2dClock clock);

/** A clock of `hz` ticks a second that catches up by at most `most_ticks` at a time. */
Flush2dCode flush2d_clock_new(uint32_t hz, uint32_t most_ticks, Flush2dClock *result);

/** How many ticks to run, now that this much more time has passed. */
Flush2dCode flush2d_clock_advance(Flush2dClock clock, double seconds, uint32_t *result);

/** How far the next tick has come, from 0 to 1, for drawing between the last two states. */
Flush2dCode flush2d_clock_fraction(Flush2dClock clock, float *result);

#ifdef __cplusplus
}
#endif

#endif
