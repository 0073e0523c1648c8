//! The level, drawn with gizmos.

use bevy_app::{App, Plugin, Update};
use bevy_color::palettes::basic::{AQUA, GRAY, LIME, YELLOW};
use bevy_ecs::prelude::*;
use bevy_gizmos::gizmos::Gizmos;
use flush2d::Mark;

use crate::{Level, Units};

/// Outlines cells in grey, bodies in green and sensors in yellow, with Bevy's default gizmos. It shows the
/// latest tick, so it is a little ahead of a moving sprite.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flush2dGizmosPlugin;

impl Plugin for Flush2dGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, draw);
    }
}

fn draw(level: Res<Level>, units: Res<Units>, mut gizmos: Gizmos) {
    level.draw(*units, |from, to, mark| {
        let color = match mark {
            Mark::Cell => GRAY,
            Mark::Body => LIME,
            Mark::Sensor => YELLOW,
            _ => AQUA,
        };
        gizmos.line_2d(from, to, color);
    });
}
