//! Where a bot goes when it has nothing to shoot or dodge.

use flush2d::{Blocker, Side};

use super::{Action, Scene, planning};
use crate::game::{Bump, Tank};
use crate::input::Direction;
use crate::navigation::{Guidance, Headway, Route, down_the_barrel, room};
use crate::random::Random;
use crate::stage::Piece;
use crate::units::LANE;

/// Ticks between plans for a target close by.
const PLAN_TIME: u32 = 16;
/// Ticks without headway before the bot tries something else, and for how long it does.
const STALL_TIME: u32 = 100;
const WANDER_TIME: u32 = 30;
/// How far ahead it shoots at brick.
const DIG_RANGE: i32 = planning::RANGES[0] * LANE;

#[derive(Clone, Copy, Debug)]
enum Errand {
    Idle,
    Fetch(Route),
    Attack(Route),
    Wander(Side),
}

#[derive(Clone, Copy, Debug)]
pub struct Errands {
    errand: Errand,
    time_left: u32,
    headway: Headway,
}

impl Errands {
    pub fn new(tank: &Tank) -> Self {
        Self {
            errand: Errand::Idle,
            time_left: 0,
            headway: Headway::new(tank.rect.min()),
        }
    }

    /// Whether the bot is getting away from where it was stuck.
    pub fn is_breaking_off(&self) -> bool {
        matches!(self.errand, Errand::Wander(_))
    }

    pub fn next(&mut self, scene: &Scene, random: &mut Random) -> Action {
        let Scene { tank, rules, .. } = scene;
        self.time_left = self.time_left.saturating_sub(1);
        let has_stalled = self.headway.has_stalled(tank.rect.min(), STALL_TIME);
        if has_stalled && scene.foes().next().is_some() {
            (self.errand, self.time_left) = wander(scene, random);
        } else if self.time_left == 0 {
            (self.errand, self.time_left) = plan(scene, random);
        }
        let is_attack = matches!(self.errand, Errand::Attack(_));
        match &mut self.errand {
            Errand::Idle => Action::default(),
            Errand::Wander(side) => drive(scene, *side, |range| range == 0),
            Errand::Fetch(route) | Errand::Attack(route) => match route.follow(tank, rules) {
                Guidance::Drive(side) => {
                    drive(scene, side, |range| route.runs_into(tank, side, range))
                }
                Guidance::Arrived(side) if is_attack => {
                    let action = drive(scene, side, |range| range < DIG_RANGE);
                    // It holds its ground, unless there is a wall to get through.
                    let stays = side == tank.facing && action.shoot.is_none();
                    Action {
                        steer: action.steer.filter(|_| !stays),
                        ..action
                    }
                }
                Guidance::Arrived(_) | Guidance::Lost => {
                    self.time_left = self.time_left.min(2);
                    Action::default()
                }
            },
        }
    }
}

/// Drives toward `side`, and shoots at brick ahead if it is `in_the_way` at that range.
fn drive(scene: &Scene, side: Side, in_the_way: impl Fn(i32) -> bool) -> Action {
    let (battle, rules, tank) = (scene.battle, scene.rules, scene.tank);
    let digs = match down_the_barrel(&battle.field, rules, tank, side, DIG_RANGE) {
        (range, Some(Blocker::Cell(cell))) => {
            let is_brick = battle.field.piece(cell) == Piece::Brick;
            let is_leaning = range == 0 && tank.bump == Some(Bump::Terrain);
            (is_brick || is_leaning) && in_the_way(range)
        }
        _ => false,
    };
    Action {
        steer: Some(side),
        shoot: digs.then_some(Direction::from(side).aim()),
    }
}

fn wander(scene: &Scene, random: &mut Random) -> (Errand, u32) {
    let room = |side| room(&scene.battle.field, scene.rules, scene.tank, side);
    let ways = Side::ALL.map(|side| (side, 1 + room(side).pow(2)));
    let errand = random.weighted(&ways).map_or(Errand::Idle, Errand::Wander);
    (errand, WANDER_TIME + random.below(WANDER_TIME))
}

fn plan(scene: &Scene, random: &mut Random) -> (Errand, u32) {
    if let Some(route) = planning::fetch(scene) {
        (Errand::Fetch(route), PLAN_TIME + route.length)
    } else if let Some(route) = planning::attack(scene) {
        (Errand::Attack(route), PLAN_TIME + route.length)
    } else if scene.foes().next().is_some() {
        wander(scene, random)
    } else {
        (Errand::Idle, PLAN_TIME)
    }
}
