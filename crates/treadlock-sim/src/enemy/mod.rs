//! How an enemy decides where to drive and when to fire.

mod gunnery;
mod planning;
mod roaming;

use flush2d::{Rect, Side};

use crate::game::{Battle, Bump, Fields, Orders, Tank};
use crate::navigation::{Guidance, Headway, Route};
use crate::random::Random;
use crate::rules::Rules;

/// An enemy that has right of way leans this many times as long before it gives in.
const RIGHT_OF_WAY: u32 = 4;

#[derive(Clone, Copy, Debug)]
enum Task {
    Roam,
    /// Go after a player.
    Hunt(Route),
    /// Go after the base.
    Siege(Route),
    /// Back off until there is a side turning to take.
    Retreat,
    /// Drive on down that turning, out of the way.
    StandAside,
}

/// What an enemy remembers from tick to tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mind {
    task: Task,
    /// Ticks until the task is chosen again.
    task_time: u32,
    heading: Side,
    /// Ticks spent leaning on something.
    bumped: u32,
    /// Ticks with a target in line.
    sighted: u32,
    headway: Headway,
}

/// One enemy's view of the battle while it thinks.
struct Scene<'a> {
    battle: &'a Battle,
    rules: &'a Rules,
    tank: &'a Tank,
}

/// The orders of the enemy at `index`. To spread the cost, only one enemy a tick `may_search`.
pub(crate) fn think(
    battle: &mut Battle,
    rules: &Rules,
    index: usize,
    may_search: &mut bool,
) -> Orders {
    let mut random = battle.random;
    let scene = Scene {
        battle,
        rules,
        tank: &battle.tanks[index],
    };
    let mut mind = scene.tank.mind.expect("an enemy has a mind");

    mind.task_time = mind.task_time.saturating_sub(1);
    if mind.is_held_up(&scene) {
        mind.give_way(&scene, &mut random);
    } else if mind.task_time == 0 && std::mem::take(may_search) {
        (mind.task, mind.task_time) = planning::choose_task(&scene, &mut random);
    }
    mind.heading = mind.steer(&scene, &mut random);
    let fire = gunnery::wants_to_fire(&scene, &mut mind, &mut random);

    battle.random = random;
    battle.tanks[index].mind = Some(mind);
    Orders {
        steer: Some(mind.heading.into()),
        fire,
        ..Orders::default()
    }
}

impl Mind {
    pub fn new(rect: Rect, facing: Side) -> Self {
        Self {
            task: Task::Roam,
            task_time: 0,
            heading: facing,
            bumped: 0,
            sighted: 0,
            headway: Headway::new(rect.min()),
        }
    }

    fn has_target(&self) -> bool {
        matches!(self.task, Task::Hunt(_) | Task::Siege(_))
    }

    /// Whether it is time to stop pressing on. Of two enemies face to face, the newer gives way.
    fn is_held_up(&mut self, scene: &Scene) -> bool {
        let (battle, rules, tank) = (scene.battle, scene.rules, scene.tank);
        let tactics = &rules.tactics;
        self.bumped = if tank.bump.is_some() {
            self.bumped + 1
        } else {
            0
        };
        let patience = match tank.bump {
            Some(Bump::Tank(other)) if self.has_target() => {
                let has_right_of_way = tank.id < other || self.sighted > 0;
                tactics.bump_time * if has_right_of_way { RIGHT_OF_WAY } else { 1 }
            }
            _ => u32::MAX,
        };
        // A tank that stands and shoots must not box in an ally that is backing off.
        let is_pressed = |other: &Tank| {
            other.bump == Some(Bump::Tank(tank.id))
                && other
                    .mind
                    .is_some_and(|mind| matches!(mind.task, Task::Retreat))
        };
        if self.has_target()
            && self.headway.stalled > tactics.give_way_time
            && battle.tanks.iter().any(is_pressed)
        {
            return true;
        }
        self.headway
            .has_stalled(tank.rect.min(), tactics.stall_time)
            || self.bumped > patience
    }

    fn give_way(&mut self, scene: &Scene, random: &mut Random) {
        self.task = Task::Retreat;
        self.task_time = RIGHT_OF_WAY * scene.rules.tactics.give_way_time;
        self.bumped = 0;
        self.heading = scene.tank.facing.opposite();
        if !self.try_side_turning(scene, random) && !roaming::has_room(scene, self.heading) {
            self.heading = roaming::way_out(scene, random);
        }
    }

    fn try_side_turning(&mut self, scene: &Scene, random: &mut Random) -> bool {
        let turning = roaming::side_turning(scene, random);
        if let Some(side) = turning {
            self.heading = side;
            self.task = Task::StandAside;
            self.task_time = scene.rules.tactics.give_way_time;
        }
        turning.is_some()
    }

    fn steer(&mut self, scene: &Scene, random: &mut Random) -> Side {
        let tactics = &scene.rules.tactics;
        match &mut self.task {
            Task::Hunt(route) | Task::Siege(route) => {
                let guidance = route.follow(scene.tank, scene.rules);
                return match (gunnery::player_in_line(scene), guidance) {
                    (Some(side), _) | (None, Guidance::Drive(side) | Guidance::Arrived(side)) => {
                        side
                    }
                    (None, Guidance::Lost) => {
                        self.task_time = 0;
                        self.heading
                    }
                };
            }
            _ if self.bumped > tactics.bump_time => {
                self.bumped = 0;
                return roaming::way_out(scene, random);
            }
            // Not on the tick of turning round, and only where lanes cross.
            _ if self.heading != scene.tank.facing || !roaming::is_at_crossing(scene) => {}
            Task::Roam if random.one_in(tactics.turn_odds) => {
                return roaming::side_turning(scene, random).unwrap_or(self.heading);
            }
            Task::Retreat => {
                self.try_side_turning(scene, random);
            }
            Task::Roam | Task::StandAside => {}
        }
        self.heading
    }

    /// Adds this mind to the checksum.
    pub fn write(&self, out: &mut Fields) {
        let (code, route) = match &self.task {
            Task::Roam => (0, None),
            Task::Hunt(route) => (1, Some(route)),
            Task::Siege(route) => (2, Some(route)),
            Task::Retreat => (3, None),
            Task::StandAside => (4, None),
        };
        out.words([
            code,
            self.task_time,
            self.bumped,
            self.sighted,
            self.headway.stalled,
        ]);
        out.signed([self.headway.anchor.x, self.headway.anchor.y]);
        out.side(self.heading);
        out.option(route, |out, route| route.write(out));
    }
}
