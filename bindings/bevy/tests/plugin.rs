//! What the plugin adds to flush2d.

use std::time::Duration;

use bevy_app::{App, FixedPostUpdate, FixedPreUpdate, FixedUpdate};
use bevy_ecs::prelude::*;
use bevy_flush2d::flush2d::{Body, Error, EventKind, Layers, Motion, Rect, Side};
use bevy_flush2d::*;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

/// Ten ticks a second, a unit to the pixel, and frames of this length.
fn app(frame_millis: u64) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, Flush2dPlugin { units_per_pixel: 1 }))
        .insert_resource(Time::<Fixed>::from_hz(10.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            frame_millis,
        )));
    // The first frame takes no time.
    app.update();
    app
}

fn square(x: i32) -> Body {
    Body::new(Rect::new(x, 0, 10, 10))
}

fn spawn(app: &mut App, parts: impl Bundle) -> Entity {
    let entity = app.world_mut().spawn(parts).id();
    settle(app);
    entity
}

/// A frame that takes no time, and so has no tick.
fn settle(app: &mut App) {
    let frame = app.world_mut().remove_resource::<TimeUpdateStrategy>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    app.update();
    app.insert_resource(frame.unwrap());
}

fn messages<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut()
        .resource_mut::<Messages<M>>()
        .drain()
        .collect()
}

fn level(app: &App) -> &Level {
    app.world().resource()
}

#[test]
fn a_transform_moves_evenly_between_ticks_and_keeps_its_depth() {
    let mut app = app(25);
    let entity = spawn(
        &mut app,
        (
            Collider::from(square(0)),
            Mover::new((80, 0)),
            Transform::from_xyz(0.0, 0.0, 3.0),
        ),
    );
    let frame = |_| {
        app.update();
        app.world().get::<Transform>(entity).unwrap().translation
    };
    let expected = [5.0, 5.0, 5.0, 5.0, 7.0, 9.0, 11.0, 13.0, 15.0];
    assert_eq!(
        [(); 9].map(frame),
        expected.map(|x| Vec3::new(x, -5.0, 3.0))
    );
}

#[test]
fn the_checksum_and_the_messages_do_not_depend_on_entities_or_the_frame_rate() {
    #[derive(Component)]
    struct Other;
    let play = |frame_millis, is_shuffled| {
        let mut app = app(frame_millis);
        let movers =
            [0, 20, 40].map(|x| spawn(&mut app, (Collider::from(square(x)), Mover::new((33, 0)))));
        spawn(&mut app, Collider::from(square(60)));
        if is_shuffled {
            app.world_mut().entity_mut(movers[0]).insert(Other);
        }
        let mut hits = Vec::new();
        for _ in 0..2000 / frame_millis {
            app.update();
            hits.extend(
                messages::<Collided>(&mut app)
                    .iter()
                    .map(|message| message.hit),
            );
        }
        assert!(
            app.world()
                .get::<LastMove>(movers[0])
                .unwrap()
                .blocked(Side::PosX)
        );
        (level(&app).world.checksum(), hits)
    };
    assert_eq!(play(10, false), play(200, true));
}

#[test]
fn a_refused_spawn_is_a_message_and_its_entity_stays_out() {
    let mut app = app(100);
    spawn(&mut app, Collider::from(square(0)));
    let late = spawn(&mut app, (Collider::from(square(5)), Mover::new((10, 0))));
    let refusals = messages::<SpawnRefused>(&mut app);
    assert!(
        matches!(refusals[..], [SpawnRefused { entity, error: Error::Blocked(_) }] if entity == late)
    );
    app.update();
    app.world_mut().despawn(late);
    assert_eq!(level(&app).world.body_count(), 1);
}

#[test]
fn a_despawn_takes_attached_sensors_along_and_their_exits_name_them() {
    let mut app = app(100);
    let hero = spawn(&mut app, Collider::from(square(0)));
    let foe = spawn(&mut app, Collider::from(square(15)));
    let blade = spawn(
        &mut app,
        (
            Collider::from(square(10)),
            AttachedTo(hero),
            Mover::default(),
        ),
    );
    app.world_mut().despawn(hero);
    app.update();
    let sensed: Vec<_> = messages::<Sensed>(&mut app)
        .iter()
        .map(|sensed| (sensed.kind, sensed.sensor, sensed.other))
        .collect();
    assert_eq!(
        sensed,
        [EventKind::Enter, EventKind::Exit].map(|kind| (kind, Some(blade), Some(foe)))
    );
    assert_eq!(level(&app).body(blade), None);
}

#[test]
fn a_single_motion_is_made_once_and_a_crush_names_both() {
    let mut app = app(100);
    let mover = Mover {
        next: Some(Motion::by((20, 0)).push(1).crush(true)),
        ..Mover::default()
    };
    let press = spawn(&mut app, (Collider::from(square(0)), mover));
    let victim = spawn(
        &mut app,
        Collider::from(square(12).pushable_by(Layers::ALL)),
    );
    spawn(&mut app, Collider::from(square(25)));
    app.update();
    assert!(
        matches!(messages::<Crushed>(&mut app)[..], [Crushed { entity, by }] if (entity, by) == (victim, press))
    );
    app.update();
    assert!(messages::<Crushed>(&mut app).is_empty());
}

#[test]
fn a_new_collider_replaces_the_body_and_a_clone_brings_the_old_one_back() {
    let mut app = app(100);
    let entity = spawn(&mut app, Collider::from(square(0)));
    let snapshot = level(&app).clone();
    give_collider(&mut app, entity, 5);
    assert_eq!(
        (level(&app).rect(entity), level(&app).world.body_count()),
        (Some(square(5).rect()), 1)
    );
    app.insert_resource(snapshot);
    assert_eq!(level(&app).rect(entity), Some(square(0).rect()));
}

#[test]
fn a_collider_in_bevys_units_starts_at_its_transform() {
    let mut app = app(100);
    let at = |x| Transform::from_xyz(x, 20.0, 0.0);
    let hero = spawn(&mut app, (Collider::capsule(8.0, 12.0), at(10.0)));
    let body = level(&app)
        .world
        .body(level(&app).body(hero).unwrap())
        .unwrap();
    assert_eq!(
        (body.rect(), body.shape().radius()),
        (Rect::new(6, -26, 8, 12), 4)
    );
    app.update();
    assert_eq!(app.world().get(hero), Some(&at(10.0)));

    spawn(&mut app, (Collider::circle(4.0), at(f32::NAN)));
    spawn(&mut app, (Collider::rectangle(-4.0, 4.0), at(50.0)));
    let errors: Vec<_> = messages::<SpawnRefused>(&mut app)
        .iter()
        .map(|refused| refused.error)
        .collect();
    assert_eq!(errors, [Error::OutOfRange, Error::EmptyBox]);
}

#[test]
fn a_refused_move_is_a_message_and_the_others_still_move() {
    let mut app = app(100);
    let wall = spawn(
        &mut app,
        (Collider::from(square(50).fixed()), Mover::new((10, 0))),
    );
    let hero = spawn(&mut app, (Collider::from(square(0)), Mover::new((10, 0))));
    app.update();
    let refusals = messages::<MoveRefused>(&mut app);
    assert!(
        matches!(refusals[..], [MoveRefused { entity, error: Error::FixedBody(_) }] if entity == wall)
    );
    assert_eq!(level(&app).rect(hero), Some(square(1).rect()));
    assert_eq!(app.world().resource::<LastStep>().0.reports().len(), 1);
}

#[cfg(feature = "serde")]
#[test]
fn a_loaded_game_keeps_its_remainders_and_its_ground() {
    let (mut first, mut second) = (app(100), app(100));
    spawn(&mut first, Collider::from(Rect::new(0, 10, 99, 10)));
    // A unit and a half a tick.
    let mover = Mover::new((15, 0)).with(|motion| motion.climb(UP));
    let hero = spawn(&mut first, (Collider::from(square(0)), mover));
    first.update();
    let parts = first
        .world()
        .entity(hero)
        .components::<(&Mover, &LastMove)>();
    let saved = (&level(&first).world, level(&first).body(hero), parts);
    let saved = serde_json::to_string(&saved).unwrap();

    let (world, body, (mover, last)): (flush2d::World, _, (Mover, LastMove)) =
        serde_json::from_str(&saved).unwrap();
    assert!(last.ground.is_some() && last.ground_normal == flush2d::Vector::new(0, -1));
    let twin = spawn(&mut second, (mover, last));
    let mut loaded = Level::from(world);
    loaded.bind(twin, body);
    second.insert_resource(loaded);
    give_collider(&mut second, twin, 0);
    first.update();
    second.update();
    assert_eq!(level(&second).rect(twin), Some(square(3).rect()));
    assert_eq!(
        level(&first).world.checksum(),
        level(&second).world.checksum()
    );
}

fn insert(app: &mut App, entity: Entity, parts: impl Bundle) {
    app.world_mut().entity_mut(entity).insert(parts);
    settle(app);
}

fn give_collider(app: &mut App, entity: Entity, x: i32) {
    insert(app, entity, Collider::from(square(x)));
}

/// An entity with a `Collider` at 0, bound to a loaded level's body at 50.
fn bound() -> (App, Entity) {
    let mut app = app(100);
    let entity = spawn(&mut app, Collider::from(square(0)));
    let mut loaded = Level::default();
    let body = loaded.world.spawn(square(50)).unwrap();
    loaded.bind(entity, body);
    app.insert_resource(loaded);
    (app, entity)
}

#[test]
fn only_the_collider_that_follows_a_bind_keeps_the_bound_body() {
    let (mut app, entity) = bound();
    let checksum = level(&app).world.checksum();
    give_collider(&mut app, entity, 0);
    assert_eq!(level(&app).rect(entity), Some(square(50).rect()));
    assert_eq!(level(&app).world.checksum(), checksum);
    give_collider(&mut app, entity, 20);
    assert_eq!(level(&app).rect(entity), Some(square(20).rect()));

    let (mut app, entity) = bound();
    app.update();
    give_collider(&mut app, entity, 20);
    assert_eq!(level(&app).rect(entity), Some(square(20).rect()));

    let (mut app, entity) = bound();
    app.world_mut().despawn(entity);
    assert_eq!(level(&app).world.body_count(), 0);
}

#[test]
fn a_bind_ends_the_earlier_ties_of_both_entity_and_body() {
    let mut app = app(100);
    let [first, second] = [0, 20].map(|x| spawn(&mut app, Collider::from(square(x))));
    let mut level = level(&app).clone();
    let [old, new] = [first, second].map(|entity| level.body(entity).unwrap());
    level.bind(first, new);
    assert_eq!([old, new].map(|id| level.entity(id)), [None, Some(first)]);
    assert_eq!([first, second].map(|it| level.body(it)), [Some(new), None]);
}

#[test]
fn what_a_tick_makes_from_a_transform_does_not_depend_on_the_frame_rate() {
    let play = |frame_millis| {
        let mut app = app(frame_millis);
        let hero = spawn(
            &mut app,
            (Collider::rectangle(10.0, 10.0), Mover::new((330, 0))),
        );
        let act = move |mut commands: Commands, mut tick: Local<u32>, at: Query<&Transform>| {
            *tick += 1;
            let at = *at.get(hero).unwrap();
            match *tick {
                3 => _ = commands.entity(hero).insert(Collider::rectangle(10.0, 4.0)),
                5 => _ = commands.spawn((Collider::circle(2.0).with(Body::sensor), at)),
                7 => _ = commands.entity(hero).remove::<Collider>(),
                8 => {
                    _ = commands
                        .entity(hero)
                        .insert(Collider::rectangle(10.0, 10.0))
                }
                _ => {}
            }
        };
        app.add_systems(FixedUpdate, act);
        (0..1000 / frame_millis).for_each(|_| app.update());
        assert_eq!(level(&app).rect(hero), Some(Rect::new(292, -5, 10, 10)));
        level(&app).world.checksum()
    };
    assert_eq!([play(8), play(40), play(250)], [play(100); 3]);
}

#[test]
fn a_new_collider_keeps_the_body_and_its_sensors_and_one_that_does_not_fit_changes_nothing() {
    let mut app = app(100);
    spawn(&mut app, Collider::from(Rect::new(-50, 5, 100, 10)));
    let hero = spawn(&mut app, Collider::rectangle(10.0, 10.0));
    let blade = spawn(&mut app, (Collider::from(square(10)), AttachedTo(hero)));
    let bodies = |app: &App| [hero, blade].map(|entity| level(app).body(entity).unwrap());
    let (before, checksum) = (bodies(&app), level(&app).world.checksum());

    insert(&mut app, hero, Collider::rectangle(10.0, 20.0));
    let refusals = messages::<MoveRefused>(&mut app);
    assert!(
        matches!(refusals[..], [MoveRefused { entity, error: Error::Blocked(_) }] if entity == hero)
    );
    assert_eq!(level(&app).world.checksum(), checksum);

    insert(
        &mut app,
        hero,
        (
            Collider::capsule(10.0, 20.0),
            Transform::from_xyz(0.0, 5.0, 0.0),
        ),
    );
    assert_eq!(level(&app).rect(hero), Some(Rect::new(-5, -15, 10, 20)));
    assert_eq!(bodies(&app), before);
}

#[test]
fn a_transform_may_follow_its_collider() {
    let mut app = app(100);
    spawn(&mut app, Collider::rectangle(10.0, 10.0));
    let mut late = app.world_mut().spawn(Collider::rectangle(9.0, 9.0));
    let late = late.insert(Transform::from_xyz(100.5, -50.5, 0.0)).id();
    app.update();
    assert!(messages::<SpawnRefused>(&mut app).is_empty());
    assert_eq!(level(&app).rect(late), Some(Rect::new(96, 46, 9, 9)));
}

#[test]
fn a_written_translation_is_a_teleport_that_can_be_refused_and_a_flip_is_none() {
    let mut app = app(25);
    spawn(&mut app, Collider::from(square(500)));
    let hero = spawn(&mut app, (Collider::from(square(0)), Mover::new((80, 0))));
    let change = |app: &mut App, change: fn(&mut Transform)| {
        change(&mut app.world_mut().get_mut(hero).unwrap());
        settle(app);
        let drawn = app.world().get::<Transform>(hero).unwrap().translation.x;
        (level(app).rect(hero).unwrap().x, drawn)
    };
    (0..6).for_each(|_| app.update());
    assert_eq!(change(&mut app, |it| it.scale.x = -1.0), (8, 9.0));
    assert_eq!(
        change(&mut app, |it| it.translation.x = 205.0),
        (200, 205.0)
    );
    assert_eq!(
        change(&mut app, |it| it.translation.x = 503.0),
        (200, 205.0)
    );
    assert_eq!(messages::<MoveRefused>(&mut app).len(), 1);
}

#[test]
fn a_childs_transform_is_an_offset_from_its_parent() {
    let mut app = app(25);
    let at = |x, y| Transform::from_xyz(x, y, 0.0);
    let room = spawn(&mut app, at(60.0, -30.0));
    let square = Collider::rectangle(10.0, 10.0);
    let hero = spawn(
        &mut app,
        (square, at(5.0, -5.0), ChildOf(room), Mover::new((80, 0))),
    );
    // Half way between two ticks.
    (0..6).for_each(|_| app.update());
    let blade = spawn(
        &mut app,
        (square, at(12.0, 0.0), ChildOf(hero), AttachedTo(hero)),
    );
    (0..4).for_each(|_| app.update());
    let corners = [hero, blade].map(|entity| level(&app).rect(entity).unwrap().min());
    assert_eq!(corners, [(76, 30), (88, 30)].map(Into::into));
    let drawn = [hero, blade].map(|entity| *app.world().get::<Transform>(entity).unwrap());
    assert_eq!(drawn, [at(17.0, -5.0), at(12.0, 0.0)]);
}

#[test]
fn a_sensor_follows_whichever_parent_it_has_now() {
    let mut app = app(100);
    let at = |x| Transform::from_xyz(x, 0.0, 0.0);
    let [hero, thief] =
        [0.0, 100.0].map(|x| spawn(&mut app, (Collider::rectangle(10.0, 10.0), at(x))));
    let hand = spawn(&mut app, (at(5.0), ChildOf(hero)));
    let sensor = Collider::rectangle(8.0, 2.0).with(Body::sensor);
    let blade = spawn(&mut app, (sensor, at(6.0), ChildOf(hand)));
    let state = |app: &App| {
        let body = level(app).world.body(level(app).body(blade).unwrap());
        body.map(|body| (body.parent(), body.rect().center().x))
            .unwrap()
    };
    assert_eq!(state(&app), (level(&app).body(hero), 11));

    insert(&mut app, hand, ChildOf(thief));
    app.update();
    assert_eq!(state(&app), (level(&app).body(thief), 111));

    app.world_mut()
        .entity_mut(blade)
        .remove::<ChildOf>()
        .insert(at(50.0));
    insert(&mut app, thief, Mover::new((80, 0)));
    (0..2).for_each(|_| app.update());
    assert_eq!(state(&app), (None, 50));
    app.world_mut().despawn(thief);
    app.update();
    assert_eq!(state(&app), (None, 50));
}

#[test]
fn a_child_sensor_keeps_its_offset_through_a_crouch_a_flip_and_a_new_body() {
    let mut app = app(100);
    let hero = spawn(&mut app, Collider::rectangle(10.0, 24.0));
    let offset = Transform::from_xyz(11.0, 0.0, 0.0);
    let blade = spawn(
        &mut app,
        (
            Collider::rectangle(8.0, 2.0).with(Body::sensor),
            offset,
            ChildOf(hero),
        ),
    );
    // Where the blade would pass if it followed the hero's top.
    spawn(&mut app, Collider::from(Rect::new(8, 10, 4, 4)));
    let center = |app: &App| level(app).rect(blade).unwrap().center();

    let crouched = Transform::from_xyz(0.0, -6.0, 0.0);
    insert(&mut app, hero, (Collider::rectangle(10.0, 12.0), crouched));
    app.update();
    assert_eq!(center(&app), (11, 6).into());
    assert!(messages::<Sensed>(&mut app).is_empty());
    insert(
        &mut app,
        hero,
        crouched.with_scale(Vec3::new(-1.0, 1.0, 1.0)),
    );
    assert_eq!(center(&app), (-11, 6).into());
    app.insert_resource(Level::default());
    insert(&mut app, hero, Collider::rectangle(10.0, 12.0));
    assert_eq!(
        (center(&app), app.world().get(blade)),
        ((-11, 6).into(), Some(&offset))
    );
}

#[test]
fn a_parent_with_no_body_takes_its_children_along() {
    let mut app = app(100);
    let at = |x| Transform::from_xyz(x, 0.0, 0.0);
    let room = spawn(&mut app, at(0.0));
    let wall = spawn(
        &mut app,
        (Collider::rectangle(4.0, 4.0), at(10.0), ChildOf(room)),
    );
    insert(&mut app, room, at(100.0));
    assert_eq!(level(&app).rect(wall).unwrap().x, 108);
    assert_eq!(app.world().get(wall), Some(&at(10.0)));
}

#[test]
fn a_nudge_between_ticks_costs_no_speed_on_the_other_axis() {
    let mut app = app(25);
    let hero = spawn(&mut app, (Collider::from(square(0)), Mover::new((80, 0))));
    for _ in 0..40 {
        app.world_mut()
            .get_mut::<Transform>(hero)
            .unwrap()
            .translation
            .y -= 1.0;
        app.update();
    }
    assert_eq!(level(&app).rect(hero), Some(Rect::new(80, 40, 10, 10)));
}

#[test]
fn a_tick_sees_the_transforms_of_a_snapshot_that_was_restored_just_before() {
    let mut app = app(100);
    let hero = spawn(&mut app, (Collider::from(square(0)), Mover::new((80, 0))));
    let snapshot = level(&app).clone();
    app.update();
    app.add_systems(FixedPreUpdate, move |mut level: ResMut<Level>| {
        level.clone_from(&snapshot)
    });
    app.add_systems(
        FixedUpdate,
        move |mut commands: Commands, at: Query<&Transform>| {
            commands.spawn((
                Collider::circle(1.0).with(Body::sensor),
                *at.get(hero).unwrap(),
            ));
        },
    );
    app.update();
    let (_, shot) = level(&app).world.bodies().last().unwrap();
    assert_eq!(shot.rect(), Rect::new(4, 4, 2, 2));
}

#[test]
fn messages_that_are_read_after_the_step_survive_any_rollback() {
    #[derive(Resource, Clone)]
    struct Entries(usize);
    fn count(mut sensed: MessageReader<Sensed>, mut entries: ResMut<Entries>) {
        entries.0 += sensed
            .read()
            .filter(|it| it.kind == EventKind::Enter)
            .count();
    }
    let mut app = app(100);
    app.insert_resource(Entries(0))
        .add_systems(FixedPostUpdate, count.after(Flush2dSystems::Step));
    spawn(&mut app, Collider::from(square(35).sensor()));
    spawn(&mut app, (Collider::from(square(0)), Mover::new((100, 0))));
    let save = |_| {
        let snapshot = (
            level(&app).clone(),
            app.world().resource::<Entries>().clone(),
        );
        app.update();
        snapshot
    };
    for (level, entries) in [(); 6].map(save) {
        app.insert_resource(level).insert_resource(entries);
        (0..6).for_each(|_| app.update());
        assert_eq!(app.world().resource::<Entries>().0, 1);
    }
}

#[cfg(feature = "maps")]
#[test]
fn a_map_from_bytes_stops_a_mover() {
    let mut app = app(100);
    let no_files = |_: &std::path::Path| Err(std::io::ErrorKind::NotFound.into());
    let map = app
        .world()
        .resource::<Units>()
        .loader()
        .read("room.txt", b"..#\n###\n", no_files)
        .unwrap();
    let solids = map.solids(&flush2d_maps::Selection::new()).unwrap();
    app.insert_resource(Level::from(solids.world().unwrap()));
    let hero = spawn(&mut app, (Collider::from(square(0)), Mover::new((900, 0))));
    app.update();
    assert_eq!(level(&app).rect(hero), Some(square(22).rect()));
}

#[cfg(feature = "gizmos")]
#[test]
fn gizmos_outline_a_body_with_y_upward() {
    use bevy_asset::Assets;
    use bevy_gizmos::config::DefaultGizmoConfigGroup;
    use bevy_gizmos::{AppGizmoBuilder, GizmoAsset};

    let mut app = app(100);
    app.init_resource::<Assets<GizmoAsset>>()
        .init_gizmo_group::<DefaultGizmoConfigGroup>()
        .add_plugins(Flush2dGizmosPlugin);
    spawn(&mut app, Collider::from(square(0)));
    app.update();
    let (_, gizmo) = app
        .world()
        .resource::<Assets<GizmoAsset>>()
        .iter()
        .next()
        .unwrap();
    let ends = gizmo.buffer().buffer().list_positions;
    assert!(ends.len() == 8 && ends.contains(&Vec3::new(10.0, -10.0, 0.0)));
}
