/* The C interface's own promises. Run under Valgrind. The scenes check the rules, through the other languages. */

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <flush2d.h>

#define HOLDS(condition) holds((condition), #condition, __LINE__)
#define GIVES(code, call) HOLDS((call) == FLUSH2D_CODE_##code)
#define OK(call) GIVES(OK, call)

static void holds(bool is_true, const char *text, int line) {
    if (!is_true) {
        fprintf(stderr, "line %d: %s\n", line, text);
        exit(EXIT_FAILURE);
    }
}

static Flush2dWorld world;
static Flush2dBodyId hero;
static const Flush2dRect FAR = {100, 100, 4, 4};

static uint64_t checksum(Flush2dWorld of) {
    uint64_t sum;
    OK(flush2d_world_checksum(of, &sum));
    return sum;
}

static void null_pointers_are_errors_and_change_nothing(void) {
    const uint64_t before = checksum(world);
    Flush2dBodyId id;
    Flush2dMoved moved;
    uint32_t count;
    GIVES(BAD_POINTER, flush2d_world_new(NULL));
    GIVES(BAD_POINTER, flush2d_world_spawn(world, NULL, NULL, &id));
    GIVES(BAD_POINTER, flush2d_world_spawn(world, &FAR, NULL, NULL));
    GIVES(BAD_POINTER, flush2d_world_move_by(world, hero, 1, 0, NULL, NULL));
    GIVES(BAD_POINTER, flush2d_world_step(world, NULL, 1, NULL, 0, false, &moved, 1, &count));
    GIVES(BAD_POINTER, flush2d_world_get_bodies(world, NULL, 1, &count));
    GIVES(BAD_POINTER, flush2d_world_get_bodies(world, &id, 1, NULL));
    GIVES(BAD_POINTER, flush2d_world_set_rows(world, NULL, 8, 8, NULL, NULL, 0));
    GIVES(BAD_POINTER, flush2d_travel_advance(NULL, 1, 60, &moved.at.x));
    HOLDS(checksum(world) == before);
}

static void stale_handles_are_errors(void) {
    Flush2dWorld next;
    Flush2dClock clock;
    Flush2dRect rect;
    OK(flush2d_world_remove(world, hero));
    GIVES(STALE_BODY, flush2d_world_get_rect(world, hero, &rect));
    GIVES(STALE_BODY, flush2d_world_get_rect(world, 0, &rect));
    GIVES(STALE_BODY, flush2d_world_get_rect(world, UINT64_MAX, &rect));
    GIVES(BUSY, flush2d_world_restore(world, world));

    OK(flush2d_world_free(world));
    OK(flush2d_world_new(&next));
    GIVES(DISPOSED, flush2d_world_get_rect(world, hero, &rect));
    GIVES(DISPOSED, flush2d_world_free(world));
    GIVES(DISPOSED, flush2d_world_restore(next, world)); /* The two have one slot. */
    GIVES(DISPOSED, flush2d_world_restore(next, 0));
    GIVES(DISPOSED, flush2d_world_free(0));
    GIVES(DISPOSED, flush2d_world_free(UINT32_MAX));
    world = next;

    OK(flush2d_clock_new(60, 5, &clock));
    GIVES(DISPOSED, flush2d_world_free(clock));
    OK(flush2d_clock_free(clock));
}

static void bad_values_are_errors(void) {
    int32_t units;
    Flush2dTravel travel = {0, 0};
    GIVES(BAD_ARGUMENT, flush2d_scale_to_units(NAN, 256, &units));
    GIVES(OUT_OF_RANGE, flush2d_scale_to_units(INFINITY, 256, &units));
    GIVES(BAD_ARGUMENT, flush2d_travel_advance_seconds(&travel, 1, NAN, &units));
    GIVES(BAD_ARGUMENT, flush2d_travel_advance_seconds(&travel, 1, -1, &units));
    GIVES(BAD_ARGUMENT, flush2d_world_set_first_axis(world, 2));
    GIVES(BAD_ARGUMENT, flush2d_world_set_rows(world, "\xff", 8, 8, NULL, NULL, 0));
    GIVES(BAD_ARGUMENT, flush2d_world_set_rows(world, ".?", 8, 8, NULL, NULL, 0));

    Flush2dMoved moved;
    uint32_t count;
    const Flush2dIntent intent = {hero, {1, 0}, 0, 1};
    GIVES(BAD_ARGUMENT, flush2d_world_step(world, &intent, 1, NULL, 0, false, &moved, 1, &count));
    GIVES(OUT_OF_RANGE, flush2d_world_move_to(world, hero, INT32_MIN, 0, NULL, &moved));

    Flush2dBodyId id;
    Flush2dBodyOptions options = FLUSH2D_BODY_OPTIONS_DEFAULT;
    options.shape.corners.count = 9;
    GIVES(BAD_ARGUMENT, flush2d_world_spawn(world, &FAR, &options, &id));
}

static void any_bits_in_a_struct_give_a_result_or_an_error(void) {
    static const uint32_t WORDS[] = {0, 1, 2, 3, 4, 8, 9, 15, 16, 65536, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
    srand(1);
    for (int round = 0; round < 2000; round++) {
        struct {
            Flush2dMoveOptions move;
            Flush2dBodyOptions body;
            Flush2dProbe probe;
            Flush2dMaterial material;
            Flush2dRect rect;
        } in = {FLUSH2D_MOVE_OPTIONS_DEFAULT, FLUSH2D_BODY_OPTIONS_DEFAULT, FLUSH2D_PROBE_DEFAULT, FLUSH2D_MATERIAL_DEFAULT, FAR};
        for (int change = 0; change < 8; change++) {
            memcpy((char *)&in + 4 * ((size_t)rand() % (sizeof in / 4)), &WORDS[rand() % 13], 4);
        }
        Flush2dMoved moved;
        Flush2dBodyId id;
        Flush2dHit hit;
        HOLDS(flush2d_world_check_by(world, hero, in.rect.x, in.rect.y, &in.move, &moved) != FLUSH2D_CODE_PANIC);
        HOLDS(flush2d_world_cast(world, &in.rect, -90, -90, &in.probe, &hit) != FLUSH2D_CODE_PANIC);
        HOLDS(flush2d_world_set_cell(world, 2, 0, &in.material) != FLUSH2D_CODE_PANIC);
        if (flush2d_world_spawn(world, &in.rect, &in.body, &id) == FLUSH2D_CODE_OK) {
            OK(flush2d_world_remove(world, id));
        }
    }
}

static void a_refusal_names_its_blocker(void) {
    const Flush2dRect in_wall = {32, 16, 4, 4};
    Flush2dBlocker blocker;
    char message[8];
    uint32_t length;
    GIVES(BLOCKED, flush2d_world_place(world, hero, &in_wall));
    OK(flush2d_failure_blocker(&blocker));
    HOLDS(blocker.kind == FLUSH2D_BLOCKER_KIND_CELL && blocker.cell.col == 2 && blocker.cell.row == 1);
    OK(flush2d_failure_message(message, sizeof message, &length));
    HOLDS(strcmp(message, "blocked") == 0 && length > 7);
}

static void a_replaced_body_keeps_its_handle(void) {
    const Flush2dRect in_wall = {32, 16, 4, 4};
    Flush2dBodyOptions options = FLUSH2D_BODY_OPTIONS_DEFAULT;
    Flush2dRect rect;
    options.sensor = 1;
    GIVES(BLOCKED, flush2d_world_set_body(world, hero, &in_wall, NULL));
    OK(flush2d_world_set_body(world, hero, &in_wall, &options));
    OK(flush2d_world_get_rect(world, hero, &rect));
    HOLDS(memcmp(&rect, &in_wall, sizeof rect) == 0);
}

static void queue_three_events(Flush2dBodyId ids[3]) {
    Flush2dBodyOptions sensor = FLUSH2D_BODY_OPTIONS_DEFAULT;
    sensor.sensor = true;
    const Flush2dRect over_hero = {0, 0, 8, 8};
    for (int i = 0; i < 3; i++) {
        OK(flush2d_world_spawn(world, &over_hero, &sensor, &ids[i]));
    }
}

static void a_list_that_does_not_fit_loses_nothing(void) {
    Flush2dBodyId ids[3];
    queue_three_events(ids);
    Flush2dSensorEvent events[3];
    uint32_t count;
    OK(flush2d_world_drain_events(world, events, 1, &count));
    HOLDS(count == 3);
    GIVES(BAD_ARGUMENT, flush2d_list_rest(events + 1, sizeof events[0]));
    OK(flush2d_list_rest(events + 1, 2 * sizeof events[0]));
    for (int i = 0; i < 3; i++) {
        HOLDS(events[i].sensor.body == ids[i] && events[i].body == hero);
    }
    OK(flush2d_world_drain_events(world, events, 3, &count));
    HOLDS(count == 0);
}

static void events_wait_until_there_is_room_for_them(void) {
    Flush2dBodyId ids[3];
    Flush2dSensorEvent events[3];
    Flush2dWorld snapshot;
    uint32_t count;
    queue_three_events(ids);
    OK(flush2d_world_drain_events(world, NULL, 0, &count));
    HOLDS(count == 3);
    GIVES(BAD_ARGUMENT, flush2d_world_to_json(world, NULL, 0, &count));
    uint64_t checksum;
    GIVES(BAD_ARGUMENT, flush2d_world_checksum(world, &checksum));
    OK(flush2d_world_new(&snapshot));
    OK(flush2d_world_save(world, snapshot));

    /* The rest of another list is not theirs. */
    Flush2dBodyId bodies[4];
    OK(flush2d_world_get_bodies(world, NULL, 0, &count));
    OK(flush2d_list_rest(bodies, sizeof bodies));
    for (uint32_t i = 0; i < 3; i++) {
        OK(flush2d_world_drain_events(world, events, 1, &count));
        HOLDS(count == 3 - i && events[0].sensor.body == ids[i]);
    }
    OK(flush2d_world_drain_events(world, events, 3, &count));
    HOLDS(count == 0);

    OK(flush2d_world_restore(world, snapshot));
    OK(flush2d_world_drain_events(world, events, 3, &count));
    HOLDS(count == 3 && events[0].sensor.body == ids[0]);
    OK(flush2d_world_free(snapshot));
}

static void a_zero_that_is_no_default_must_be_meant(void) {
    Flush2dBodyId id;
    Flush2dMoved moved;
    Flush2dHit hit;
    Flush2dVector vector;
    GIVES(BAD_ARGUMENT, flush2d_world_spawn(world, &FAR, &(Flush2dBodyOptions){.tag = 1}, &id));
    GIVES(BAD_ARGUMENT, flush2d_world_set_filter(world, hero, &(Flush2dFilter){.layer = 2}));
    GIVES(BAD_ARGUMENT, flush2d_world_cast(world, &FAR, 1, 0, &(Flush2dProbe){.except = hero}, &hit));
    GIVES(BAD_ARGUMENT, flush2d_world_set_cell(world, 2, 0, &(Flush2dMaterial){.tag = 1}));
    GIVES(BAD_ARGUMENT, flush2d_world_move_by(world, hero, 1, 0, &(Flush2dMoveOptions){.response = FLUSH2D_RESPONSE_BOUNCE}, &moved));
    GIVES(BAD_ARGUMENT, flush2d_angle_to_vector(&(Flush2dAngle){.parts = 90}, 8, &vector));
    OK(flush2d_world_set_filter(world, hero, &(Flush2dFilter){.layer = 2, .mask = 1}));
    OK(flush2d_world_move_by(world, hero, 1, 0, &(Flush2dMoveOptions){.push = 1}, &moved));

    Flush2dFilter ghost = FLUSH2D_FILTER_DEFAULT;
    ghost.layer = ghost.mask = 0;
    OK(flush2d_world_set_filter(world, hero, &ghost));
    OK(flush2d_world_move_to(world, hero, 40, 0, NULL, &moved));
    HOLDS(moved.at.x == 40);
}

static void only_the_latest_move_has_a_report(void) {
    Flush2dBodyId other;
    Flush2dMoved moved;
    Flush2dReport report;
    uint32_t count;
    OK(flush2d_world_spawn(world, &FAR, NULL, &other));
    const Flush2dIntent intent = {hero, {40, 0}, 0, 0};
    OK(flush2d_world_step(world, &intent, 1, NULL, 0, false, &moved, 1, &count));
    HOLDS(moved.at.x == 20 && moved.blocked == FLUSH2D_SIDE_POS_X && moved.hit_count == 1);
    OK(flush2d_world_get_report(world, hero, &report));
    HOLDS(report.rest.x == 21);
    OK(flush2d_world_move_by(world, other, 1, 0, NULL, &moved));
    GIVES(BAD_ARGUMENT, flush2d_world_get_report(world, hero, &report));
}

static void a_step_of_slides_takes_two_arrays_of_one_length(void) {
    const Flush2dVector by[2] = {{40, 0}, {0, 0}};
    Flush2dMoved moved;
    uint32_t count;
    GIVES(BAD_ARGUMENT, flush2d_world_slide_all(world, &hero, 1, by, 2, false, &moved, 1, &count));
    OK(flush2d_world_slide_all(world, &hero, 1, by, 1, false, &moved, 1, &count));
    HOLDS(count == 1 && moved.at.x == 20 && moved.blocked == FLUSH2D_SIDE_POS_X);
}

static void a_saved_world_keeps_its_checksum(void) {
    char json[4096];
    uint32_t length;
    Flush2dWorld loaded;
    OK(flush2d_world_to_json(world, json, sizeof json, &length));
    OK(flush2d_world_from_json(json, &loaded));
    HOLDS(length == strlen(json) && checksum(loaded) == checksum(world));
    OK(flush2d_world_free(loaded));
    json[length / 2] = 0;
    GIVES(BAD_FILE, flush2d_world_from_json(json, &loaded));
}

static void travel_keeps_its_remainder(void) {
    Flush2dTravel travel = {0, 0};
    int32_t total = 0, units;
    for (int tick = 0; tick < 144; tick++) {
        OK(flush2d_travel_advance(&travel, -100, 144, &units));
        total += units;
    }
    HOLDS(total == -100);
}

static void a_map_finds_its_tileset_however_it_spells_the_path(void) {
    static const char MAP[] = "<map width='2' height='1' tilewidth='8' tileheight='8'>"
                              "<tileset firstgid='1' source='../sets/./rock.tsx'/>"
                              "<layer name='Ground' width='2' height='1'><data encoding='csv'>2,1</data></layer></map>";
    static const char SET[] = "<tileset name='rock' tilewidth='8' tileheight='8'><tile id='0'><properties>"
                              "<property name='solid' type='bool' value='true'/></properties></tile></tileset>";
    Flush2dMapLoader loader;
    Flush2dLoadedMap map;
    Flush2dWorld level;
    Flush2dHit hit;
    const Flush2dRect shot = {0, 0, 4, 4};
    OK(flush2d_map_loader_new(256, &loader));
    OK(flush2d_map_loader_add_file(loader, "sets/rock.tsx", SET, sizeof SET - 1));
    GIVES(BAD_FILE, flush2d_map_loader_read(loader, "maps/cave.tmx", MAP, 60, &map));
    OK(flush2d_map_loader_read(loader, "maps/cave.tmx", MAP, sizeof MAP - 1, &map));
    OK(flush2d_loaded_map_create_world(map, &level));
    OK(flush2d_world_cast(level, &shot, 9999, 0, NULL, &hit));
    HOLDS(hit.at.x == 8 * 256 - 4);
    OK(flush2d_world_free(level));
    OK(flush2d_loaded_map_free(map));
    OK(flush2d_map_loader_free(loader));
}

static void a_terrain_is_copied_into_a_world_and_out_of_it(void) {
    Flush2dTerrain copy, window;
    const Flush2dMaterial solid = FLUSH2D_MATERIAL_DEFAULT;
    const uint64_t before = checksum(world);
    OK(flush2d_world_copy_terrain(world, &copy));
    OK(flush2d_terrain_set_cell(copy, 0, 0, &solid));
    GIVES(BLOCKED, flush2d_world_set_terrain(world, copy));
    HOLDS(checksum(world) == before);

    Flush2dTerrainGrid grid;
    OK(flush2d_terrain_window(copy, 1, 0, 5, 2, &window));
    OK(flush2d_world_set_terrain(world, window));
    OK(flush2d_terrain_free(window));
    OK(flush2d_terrain_free(copy));
    OK(flush2d_world_get_grid(world, &grid));
    HOLDS(grid.origin.x == 16 && grid.cols == 5);
}

static void *nudge(void *count) {
    for (int i = 0; i < 2000; i++) {
        Flush2dMoved moved;
        const Flush2dCode code = flush2d_world_move_by(world, hero, -1, 0, NULL, &moved);
        HOLDS(code == FLUSH2D_CODE_OK || code == FLUSH2D_CODE_BUSY);
        *(int *)count += code == FLUSH2D_CODE_OK;
    }
    return NULL;
}

static void two_threads_on_one_world_each_move_or_are_told(void) {
    pthread_t thread;
    int ours = 0, theirs = 0;
    Flush2dRect rect;
    HOLDS(pthread_create(&thread, NULL, nudge, &theirs) == 0);
    nudge(&ours);
    HOLDS(pthread_join(thread, NULL) == 0);
    OK(flush2d_world_get_rect(world, hero, &rect));
    HOLDS(rect.x == 1 - ours - theirs);
}

int main(void) {
    void (*const tests[])(void) = {
        null_pointers_are_errors_and_change_nothing,
        stale_handles_are_errors,
        bad_values_are_errors,
        any_bits_in_a_struct_give_a_result_or_an_error,
        a_refusal_names_its_blocker,
        a_replaced_body_keeps_its_handle,
        a_list_that_does_not_fit_loses_nothing,
        events_wait_until_there_is_room_for_them,
        a_zero_that_is_no_default_must_be_meant,
        only_the_latest_move_has_a_report,
        a_step_of_slides_takes_two_arrays_of_one_length,
        a_saved_world_keeps_its_checksum,
        travel_keeps_its_remainder,
        a_map_finds_its_tileset_however_it_spells_the_path,
        a_terrain_is_copied_into_a_world_and_out_of_it,
        two_threads_on_one_world_each_move_or_are_told,
    };
    const Flush2dRect start = {1, 0, 12, 12};
    for (size_t i = 0; i < sizeof tests / sizeof tests[0]; i++) {
        OK(flush2d_world_new(&world));
        OK(flush2d_world_set_rows(world, "..#\r\n..#\r\n", 16, 16, NULL, NULL, 0));
        OK(flush2d_world_spawn(world, &start, NULL, &hero));
        tests[i]();
        OK(flush2d_world_free(world));
    }
    printf("c: %zu passed, 0 failed\n", sizeof tests / sizeof tests[0]);
    return EXIT_SUCCESS;
}
