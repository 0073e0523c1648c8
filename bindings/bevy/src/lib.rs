#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod collider;
mod drawing;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hierarchy;
mod level;
mod messages;
mod movement;
mod placing;
mod units;

use bevy_app::{
    App, FixedFirst, FixedMainScheduleOrder, FixedPostUpdate, FixedUpdate, Plugin,
    RunFixedMainLoop, RunFixedMainLoopSystems,
};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;

pub use collider::{AttachedTo, Collider};
pub use drawing::Smoothing;
pub use flush2d;
#[cfg(feature = "maps")]
pub use flush2d_maps;
#[cfg(feature = "gizmos")]
pub use gizmos::Flush2dGizmosPlugin;
pub use level::Level;
pub use messages::{Collided, Crushed, MoveRefused, Sensed, SpawnRefused};
pub use movement::{LastMove, LastStep, Mover};
pub use units::{DOWN, UP, Units};

/// Moves every [`Mover`] once in each of Bevy's fixed ticks, and keeps `Transform`s in step.
#[derive(Clone, Copy, Debug)]
pub struct Flush2dPlugin {
    /// How many of flush2d's units make one of Bevy's. The default is 256.
    pub units_per_pixel: u32,
}

impl Default for Flush2dPlugin {
    fn default() -> Self {
        Self {
            units_per_pixel: 256,
        }
    }
}

/// The plugin's systems.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flush2dSystems {
    /// In `FixedPostUpdate`: makes the moves, and writes the messages. Read them after it.
    Step,
    /// After the frame's fixed ticks, and before `Update`: writes the `Transform`s.
    Smooth,
}

/// The game may have restored a snapshot in `FixedPreUpdate`, which leaves the `Transform`s out of date.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct BeforeFixedUpdate;

impl Plugin for Flush2dPlugin {
    fn build(&self, app: &mut App) {
        let tick = (
            placing::place,
            drawing::record,
            movement::step,
            messages::report_sensors,
            drawing::record,
            drawing::write_exact,
        );
        let smooth = (placing::place, drawing::write_smooth)
            .chain()
            .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
        let settle = || (placing::place, drawing::write_exact).chain();
        app.world_mut()
            .resource_mut::<FixedMainScheduleOrder>()
            .insert_before(FixedUpdate, BeforeFixedUpdate);
        app.insert_resource(Units::new(self.units_per_pixel))
            .init_resource::<Level>()
            .init_resource::<LastStep>()
            .add_message::<Collided>()
            .add_message::<Crushed>()
            .add_message::<MoveRefused>()
            .add_message::<Sensed>()
            .add_message::<SpawnRefused>()
            .init_resource::<placing::Inserted>()
            .add_observer(placing::note_add)
            .add_observer(placing::note_insert)
            .add_observer(placing::note_parent::<Insert>)
            .add_observer(placing::note_parent::<Remove>)
            .add_observer(placing::remove_body)
            .add_systems(FixedFirst, settle())
            .add_systems(BeforeFixedUpdate, settle())
            .add_systems(FixedPostUpdate, tick.chain().in_set(Flush2dSystems::Step))
            .add_systems(RunFixedMainLoop, smooth.in_set(Flush2dSystems::Smooth));
    }
}
