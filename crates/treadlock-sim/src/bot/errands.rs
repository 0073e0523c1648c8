//! Where a bot goes when it has nothing to shoot or dodge.

use flush2d::{Blocker, Rect, Side};

use super::{Action, Scene, caution};
use crate::field::lanes::{self, distance};
use crate::field::layers;
use crate::game::phases::firing::muzzle;
use crate::game::phases::fortress::{self, walled};
use crate::game::{Bump, Tank};
use crate::input::Direction;
use crate::navigation::{Goal, Guidance, Headway, Route, has_room, look, search};
use crate::random::Random;
use crate::stage::{Piece, Spot};
use crate::units::{BLOCK, LANE, PIECE};

/// Ticks between plans for a target close by.
const PLAN_TIME: u32 = 16;
/// Ticks without headway before the bot tries something else, and for how long it does.
const STALL_TIME: u32 = 100;
const WANDER_TIME: u32 = 30;
/// The ranges that it looks for a firing place within, in lanes.
const RANGES: [i32; 2] = [8, 18];
/// A foe this near the base is dealt with before any item.
const ALARM: i32 = 7 * BLOCK;
/// What a step costs that is to be taken only as a last resort.
const HEAVY_TOLL: u32 = 30;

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
                    let action = drive(scene, side, |range| range < RANGES[0] * LANE);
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
    let Scene {
        battle,
        tank,
        rules,
        ..
    } = scene;
    let from = muzzle(tank.turned(side, rules), side, rules);
    let filter = layers::shell(tank.crew, tank.id, rules.mode);
    let digs = match look(
        &battle.field,
        from,
        side.vector() * (RANGES[0] * LANE),
        filter,
    ) {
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
    let is_open = |side| has_room(&scene.battle.field, scene.rules, scene.tank, side);
    let ways = Side::ALL.map(|side| (side, 1 + 8 * u32::from(is_open(side))));
    let errand = random.weighted(&ways).map_or(Errand::Idle, Errand::Wander);
    (errand, WANDER_TIME + random.below(WANDER_TIME))
}

fn plan(scene: &Scene, random: &mut Random) -> (Errand, u32) {
    let Scene { battle, tank, .. } = scene;
    let from_here = |rect: Rect| distance(rect.min(), tank.rect.min());
    let from_base = |rect: Rect| {
        battle
            .base
            .map(|base| distance(rect.min(), base.rect.min()))
    };
    // Team-mates leave to each other what the other is nearer to.
    let mates = || {
        battle
            .player_tanks()
            .filter(|mate| mate.id != tank.id && !scene.is_foe(mate.crew))
    };
    let is_taken =
        |rect: Rect| mates().any(|mate| distance(rect.min(), mate.rect.min()) < from_here(rect));
    let lasting = |route: Route| PLAN_TIME + route.length;

    let is_alarmed = scene
        .foes()
        .any(|foe| from_base(foe.rect).is_some_and(|range| range < ALARM));
    let reach = if is_alarmed && battle.freeze == 0 {
        2 * BLOCK
    } else {
        12 * BLOCK
    };
    let items = battle.items.iter().map(|item| item.rect);
    let item = items
        .filter(|&item| from_here(item) < reach && !is_taken(item))
        .min_by_key(|&item| from_here(item));
    let spot_of = |rect| battle.field.lanes.spot_of(rect);
    if let Some(route) = item.and_then(|item| route_to(scene, Goal::at(spot_of(item)))) {
        return (Errand::Fetch(route), lasting(route));
    }

    let mut foes: Vec<Rect> = scene.foes().map(|foe| foe.rect).collect();
    foes.sort_by_key(|&foe| {
        from_here(foe) + 6 * from_base(foe).unwrap_or(0) + 16 * BLOCK * i32::from(is_taken(foe))
    });
    let route = foes.iter().take(2).find_map(|&foe| {
        RANGES.into_iter().find_map(|range| {
            let goal = Goal::in_line_with(&battle.field, spot_of(foe), range, |cell| {
                fortress::includes(battle, cell)
            })?;
            let is_open = |side: Side| {
                let behind = |lanes: i32| {
                    lanes::block(spot_of(foe)).shifted(side.vector() * (-lanes * LANE))
                };
                let is_screened = (2..range)
                    .any(|lanes| mates().any(|mate| mate.rect.contains(behind(lanes).center())));
                !is_screened
                    && caution::is_harmless(scene, behind(2).center(), side.vector() * PIECE)
            };
            route_to(scene, goal.only(is_open)?)
        })
    });
    match route {
        Some(route) => (Errand::Attack(route), lasting(route)),
        None if foes.is_empty() => (Errand::Idle, PLAN_TIME),
        None => wander(scene, random),
    }
}

/// A route that keeps off other tanks and rivals' mines, and digs neither the ring nor toward the base.
fn route_to(scene: &Scene, goal: Goal) -> Option<Route> {
    let Scene {
        battle,
        tank,
        rules,
        ..
    } = scene;
    let toll = |spot: Spot, side: Side| {
        let rect = lanes::block(spot);
        let is_taken = battle
            .tanks
            .iter()
            .any(|other| other.id != tank.id && other.rect.overlaps(rect));
        let is_mined = battle.mines.iter().any(|mine| {
            mine.rect.overlaps(rect) && scene.is_foe(crate::game::Crew::Player(mine.owner))
        });
        let is_reckless = !battle.field.lanes.is_clear(spot)
            && (battle
                .base
                .is_some_and(|base| walled(base.rect).overlaps(rect))
                || !caution::is_harmless(
                    scene,
                    rect.center() + side.vector() * -LANE,
                    side.vector() * PIECE,
                ));
        rules.tactics.crowd_cost * u32::from(is_taken)
            + HEAVY_TOLL * u32::from(is_mined || is_reckless)
    };
    search(&battle.field, &rules.tactics, tank, goal, toll)
}
