//! Which item or foe a bot goes after, and by what route.

use flush2d::{Rect, Side};

use super::{Scene, caution};
use crate::field::lanes::{self, distance};
use crate::game::phases::fortress;
use crate::game::{Crew, Tank};
use crate::navigation::{Goal, Route, search};
use crate::stage::Spot;
use crate::units::{BLOCK, LANE, PIECE};

/// The ranges that it looks for a firing place within, in lanes.
pub const RANGES: [i32; 2] = [8, 18];
/// How far it goes for an item, and how far while a foe is within `ALARM` of the base.
const DETOUR: i32 = 12 * BLOCK;
const ALARMED_DETOUR: i32 = 2 * BLOCK;
const ALARM: i32 = 7 * BLOCK;
/// A foe's distance from the base counts this many times as much as its distance from the bot.
const BASE_WEIGHT: i32 = 6;
/// How much further away a foe seems when a team-mate is nearer to it.
const LEFT_TO_MATE: i32 = 16 * BLOCK;
/// What a step costs that is to be taken only as a last resort.
const HEAVY_TOLL: u32 = 30;

/// A route to the nearest item that is worth the trip.
pub fn fetch(scene: &Scene) -> Option<Route> {
    let battle = scene.battle;
    let is_close = |foe: &Tank| from_base(scene, foe.rect).is_some_and(|range| range < ALARM);
    let is_alarmed = battle.freeze == 0 && scene.foes().any(is_close);
    let reach = if is_alarmed { ALARMED_DETOUR } else { DETOUR };
    let items = battle.items.iter().map(|item| item.rect);
    let item = items
        .filter(|&item| from_here(scene, item) < reach && !is_nearer_to_mate(scene, item))
        .min_by_key(|&item| from_here(scene, item))?;
    route_to(scene, Goal::at(battle.field.lanes.spot_of(item)))
}

/// A route to a firing place against one of the two most pressing foes.
pub fn attack(scene: &Scene) -> Option<Route> {
    let mut foes: Vec<Rect> = scene.foes().map(|foe| foe.rect).collect();
    foes.sort_by_key(|&foe| {
        from_here(scene, foe)
            + BASE_WEIGHT * from_base(scene, foe).unwrap_or(0)
            + LEFT_TO_MATE * i32::from(is_nearer_to_mate(scene, foe))
    });
    let mut tries = foes
        .iter()
        .take(2)
        .flat_map(|&foe| RANGES.map(|range| (foe, range)));
    tries.find_map(|(foe, range)| route_to(scene, firing_places(scene, foe, range)?))
}

/// The places in line with a foe, except where a team-mate, the ring or the base would be hit.
fn firing_places(scene: &Scene, foe: Rect, range: i32) -> Option<Goal> {
    let field = &scene.battle.field;
    let target = field.lanes.spot_of(foe);
    let is_ring = |cell| fortress::includes(scene.battle, cell);
    Goal::in_line_with(field, target, range, is_ring)?.only(|side| {
        let back = |lanes: i32| lanes::block(target).center() + side.vector() * (-lanes * LANE);
        let is_screened =
            (2..range).any(|lanes| mates(scene).any(|mate| mate.rect.contains(back(lanes))));
        !is_screened && caution::is_harmless(scene, back(2), side.vector() * PIECE)
    })
}

/// A route that keeps off other tanks and rivals' mines, and digs neither the ring nor toward the base.
fn route_to(scene: &Scene, goal: Goal) -> Option<Route> {
    let (battle, rules, tank) = (scene.battle, scene.rules, scene.tank);
    let toll = |spot: Spot, side: Side| {
        let rect = lanes::block(spot);
        let is_taken = battle
            .tanks
            .iter()
            .any(|other| other.id != tank.id && other.rect.overlaps(rect));
        let mut mines = battle
            .mines
            .iter()
            .filter(|mine| scene.is_foe(Crew::Player(mine.owner)));
        let is_mined = mines.any(|mine| mine.rect.overlaps(rect));
        let digs_ring = battle
            .base
            .is_some_and(|base| fortress::walled(base.rect).overlaps(rect));
        let digs_from = rect.center() + side.vector() * -LANE;
        let is_reckless = !battle.field.lanes.is_clear(spot)
            && (digs_ring || !caution::is_harmless(scene, digs_from, side.vector() * PIECE));
        rules.tactics.crowd_cost * u32::from(is_taken)
            + HEAVY_TOLL * u32::from(is_mined || is_reckless)
    };
    search(&battle.field, &rules.tactics, tank, goal, toll)
}

fn mates<'a>(scene: &'a Scene) -> impl Iterator<Item = &'a Tank> {
    let others = scene
        .battle
        .player_tanks()
        .filter(|other| other.id != scene.tank.id);
    others.filter(|other| !scene.is_foe(other.crew))
}

fn is_nearer_to_mate(scene: &Scene, rect: Rect) -> bool {
    mates(scene).any(|mate| distance(rect.min(), mate.rect.min()) < from_here(scene, rect))
}

fn from_here(scene: &Scene, rect: Rect) -> i32 {
    distance(rect.min(), scene.tank.rect.min())
}

fn from_base(scene: &Scene, rect: Rect) -> Option<i32> {
    scene
        .battle
        .base
        .map(|base| distance(rect.min(), base.rect.min()))
}
