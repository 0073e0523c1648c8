//! flush2d driving Bevy entities, with no window.
//!
//! The flush2d world is a resource and owns every position. An entity holds its body's handle, and
//! the body's tag holds the entity, so a report leads back to both parties. In a game, run these
//! systems in `FixedUpdate`, and write a `Transform` where this writes `Pixels`.

use bevy_app::{App, Startup, Update};
use bevy_ecs::prelude::*;
use flush2d::{Blocker, Body, BodyId, Rect, Scale, Step, Vector};

const SCALE: Scale = Scale::new(256);

#[derive(Resource, Default)]
struct Level {
    world: flush2d::World,
    step: Step,
}

#[derive(Component)]
#[require(Pixels)]
struct Solid(BodyId);

/// Units a tick.
#[derive(Component)]
struct Velocity(Vector);

/// The centre, for drawing.
#[derive(Component, Default)]
struct Pixels([f32; 2]);

#[derive(Component)]
struct Fragile;

fn spawn(commands: &mut Commands, level: &mut Level, rect: Rect, parts: impl Bundle) -> Result {
    let mut entity = commands.spawn(parts);
    let id = level
        .world
        .spawn(Body::new(rect).with_tag(entity.id().to_bits()))?;
    entity.insert(Solid(id));
    Ok(())
}

fn build_level(mut commands: Commands, mut level: ResMut<Level>) -> Result {
    let square = |x| SCALE.rect([x, 0.0, 16.0, 16.0]);
    spawn(
        &mut commands,
        &mut level,
        square(0.0)?,
        Velocity(SCALE.vector([1.5, 0.0])?),
    )?;
    spawn(&mut commands, &mut level, square(40.0)?, Fragile)?;
    spawn(&mut commands, &mut level, square(80.0)?, ())
}

/// The order in which the query yields entities does not matter: a step sorts its intents.
fn move_bodies(mut level: ResMut<Level>, movers: Query<(&Solid, &Velocity)>) -> Result {
    let Level { world, step } = &mut *level;
    step.clear();
    for (solid, velocity) in &movers {
        step.add(solid.0, velocity.0);
    }
    Ok(world.step(step)?)
}

fn smash(mut commands: Commands, level: Res<Level>, fragile: Query<(), With<Fragile>>) -> Result {
    for hit in level.step.reports().flat_map(|report| report.hits()) {
        let Blocker::Body(id) = hit.blocker else {
            continue;
        };
        let entity = Entity::from_bits(level.world.body(id)?.tag());
        if fragile.contains(entity) {
            commands.entity(entity).try_despawn();
        }
    }
    Ok(())
}

fn remove_body(
    removed: On<Remove, Solid>,
    solids: Query<&Solid>,
    mut level: ResMut<Level>,
) -> Result {
    level.world.remove(solids.get(removed.entity)?.0)?;
    Ok(())
}

fn copy_positions(level: Res<Level>, mut solids: Query<(&Solid, &mut Pixels)>) -> Result {
    for (solid, mut pixels) in &mut solids {
        pixels.0 = SCALE.to_pixels(level.world.rect(solid.0)?.center());
    }
    Ok(())
}

fn main() -> Result {
    let mut app = App::new();
    app.init_resource::<Level>()
        .add_observer(remove_body)
        .add_systems(Startup, build_level)
        .add_systems(Update, (move_bodies, smash, copy_positions).chain());
    (0..60).for_each(|_| app.update());

    let ecs = app.world_mut();
    let center = ecs
        .query_filtered::<&Pixels, With<Velocity>>()
        .single(ecs)?
        .0;
    println!("smashed through one box and stopped flush at the next, centred on {center:?}");
    assert_eq!(center, [72.0, 8.0]);
    Ok(())
}
