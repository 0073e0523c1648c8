//! A hero runs up a ramp, takes a coin and smashes a crate, with no window.
//!
//! In a game, `DefaultPlugins` replaces the two lines about time, and each entity also has a `Sprite`.

use std::time::Duration;

use bevy_app::{App, FixedPostUpdate, FixedUpdate, Startup};
use bevy_ecs::prelude::*;
use bevy_flush2d::flush2d::{Body, EventKind, Material, Shape, Terrain};
use bevy_flush2d::{
    Collided, Collider, Flush2dPlugin, Flush2dSystems, LastMove, Level, Mover, Sensed, UP,
};
use bevy_math::Vec2;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

const PIXEL: i32 = 256;
const TILE: i32 = 16 * PIXEL;

#[derive(Component, Default)]
struct Hero {
    coins: u32,
}

#[derive(Component)]
struct Fragile;

fn build_level(mut commands: Commands, mut level: ResMut<Level>) -> Result {
    let ramp = Material::SOLID.with_shape(Shape::polygon([(0, TILE), (TILE, 0), (TILE, TILE)])?);
    let rows = [".........#", ".../######", "##########"];
    let legend = |c| {
        if c == '/' {
            ramp
        } else {
            Material::solid_if(c == '#')
        }
    };
    level
        .world
        .set_terrain(Terrain::from_rows(&rows, (TILE, TILE), legend)?)?;

    let (square, at) = (Collider::rectangle(12.0, 12.0), |x, y| {
        Transform::from_xyz(x, y, 0.0)
    });
    let mover = Mover::new((90 * PIXEL, 0)).with(|motion| motion.climb(UP));
    commands.spawn((Hero::default(), square, at(8.0, -8.0), mover));
    commands.spawn((Collider::circle(4.0).with(Body::sensor), at(80.0, -10.0)));
    commands.spawn((Fragile, square, at(110.0, -10.0)));
    Ok(())
}

fn fall(mut movers: Query<(&mut Mover, &LastMove)>) {
    for (mut mover, last) in &mut movers {
        let falling = if last.ground.is_some() {
            0
        } else {
            mover.velocity.y
        };
        mover.velocity.y = falling + 12 * PIXEL;
    }
}

fn collect(mut commands: Commands, mut sensed: MessageReader<Sensed>, mut hero: Single<&mut Hero>) {
    for coin in sensed
        .read()
        .filter(|sensed| sensed.kind == EventKind::Enter)
        .filter_map(|sensed| sensed.sensor)
    {
        hero.coins += 1;
        commands.entity(coin).despawn();
    }
}

fn smash(
    mut commands: Commands,
    mut hits: MessageReader<Collided>,
    fragile: Query<(), With<Fragile>>,
) {
    for other in hits
        .read()
        .filter_map(|hit| hit.other)
        .filter(|&other| fragile.contains(other))
    {
        commands.entity(other).try_despawn();
    }
}

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins(TimePlugin)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            10,
        )))
        .add_plugins(Flush2dPlugin::default())
        .add_systems(Startup, build_level)
        .add_systems(FixedUpdate, fall)
        .add_systems(
            FixedPostUpdate,
            (collect, smash).chain().after(Flush2dSystems::Step),
        );
    (0..300).for_each(|_| app.update());

    let ecs = app.world_mut();
    let (hero, transform) = ecs.query::<(&Hero, &Transform)>().single(ecs)?;
    println!(
        "took {} coin, and stopped flush at the wall, centred on {}",
        hero.coins, transform.translation
    );
    assert_eq!(
        (hero.coins, transform.translation.truncate()),
        (1, Vec2::new(138.0, -10.0))
    );
    Ok(())
}
