//! Computer players. A bot only reads the game, and answers with an [`Input`] as a person would.

mod aiming;
mod caution;
mod cover;
mod dodging;
mod errands;
mod planning;

use flush2d::Side;

use crate::game::phases::firing::Gun;
use crate::game::{Battle, Crew, Game, Phase, Tank, TankId};
use crate::input::{Direction, Input, Seat};
use crate::random::Random;
use crate::rules::{Difficulty, Mode, Rules};
use crate::setup::Setup;
use errands::Errands;

/// Bots' random streams start here, clear of the game's own.
const FIRST_STREAM: u64 = 1 << 32;
/// A bot with mines lays one on one tick in this many.
const MINE_ODDS: u32 = 150;

/// Plays one seat.
#[derive(Clone, Debug)]
pub struct Bot {
    seat: Seat,
    random: Random,
    /// The tank that the errands were planned for.
    errands: Option<(TankId, Errands)>,
}

/// A bot's view of the battle while it thinks.
struct Scene<'a> {
    game: &'a Game,
    battle: &'a Battle,
    rules: &'a Rules,
    tank: &'a Tank,
    shell_speed: i32,
    is_loaded: bool,
}

/// What to do with the tank this tick.
#[derive(Clone, Copy, Debug, Default)]
struct Action {
    steer: Option<Side>,
    /// Fires, with the gun pointing this way.
    shoot: Option<u8>,
}

impl Bot {
    /// Equal seats and seeds give bots that play alike.
    pub fn new(seat: Seat, seed: u64) -> Self {
        let random = Random::new(seed, FIRST_STREAM + seat.index() as u64);
        Self {
            seat,
            random,
            errands: None,
        }
    }

    /// This seat's input for the next tick.
    pub fn input(&mut self, game: &Game) -> Input {
        let is_playing = game.phase() == Phase::Battle && game.paused_by().is_none();
        let Some(tank) = game.tank_of(self.seat).filter(|_| is_playing) else {
            return Input::default();
        };
        let (battle, rules) = (&game.battle, game.rules());
        let gun = Gun::of(battle, rules, tank);
        let is_loaded = gun.is_ready(battle, tank);
        let scene = Scene {
            game,
            battle,
            rules,
            tank,
            shell_speed: gun.speed,
            is_loaded,
        };

        self.errands
            .take_if(|(planned_for, _)| *planned_for != tank.id);
        let (_, errands) = self
            .errands
            .get_or_insert_with(|| (tank.id, Errands::new(tank)));
        let mut action = errands.next(&scene, &mut self.random);
        if let Some(shot) = aiming::best_shot(&scene, action.steer) {
            // Hesitating keeps two bots from cancelling each other's shells for ever.
            let fires = self.random.one_in(scene.reflexes().hesitation);
            let steer = if errands.is_breaking_off() && !fires {
                action.steer
            } else {
                shot.steer
            };
            action = Action {
                steer,
                shoot: shot.shoot.filter(|_| fires),
            };
        }
        let action = dodging::make_safe(&scene, cover::keep(&scene, action));
        let shoot = action
            .shoot
            .filter(|&aim| caution::spares_base(&scene, action.steer, aim));
        Input {
            steer: action.steer.map(Direction::from),
            fire: shoot.is_some(),
            aim: shoot
                .or_else(|| aiming::watch(&scene))
                .filter(|_| rules.turret),
            mine: game.players()[self.seat.index()].mines > 0 && self.random.one_in(MINE_ODDS),
            ..Input::default()
        }
    }
}

/// How quick a bot is.
struct Reflexes {
    /// Ticks before it notices a shell.
    notice: u32,
    /// With a shot lined up, it fires on one tick in this many.
    hesitation: u32,
}

impl Scene<'_> {
    /// As a rival, a bot follows the difficulty. As a team-mate it always does its best.
    fn reflexes(&self) -> Reflexes {
        let (notice, hesitation) = match (self.rules.mode, self.rules.difficulty) {
            (Mode::Coop, _) => (4, 2),
            (Mode::Versus, Difficulty::Hard) => (10, 3),
            (Mode::Versus, Difficulty::Normal) => (18, 8),
            (Mode::Versus, Difficulty::Easy) => (36, 24),
        };
        Reflexes { notice, hesitation }
    }

    /// A stun counts down before the next tick's input is read.
    fn can_drive(&self) -> bool {
        self.tank.stun <= 1
    }

    fn is_foe(&self, crew: Crew) -> bool {
        crew != self.tank.crew && (crew.is_enemy() || self.rules.mode == Mode::Versus)
    }

    fn foes(&self) -> impl Iterator<Item = &Tank> {
        self.battle
            .tanks
            .iter()
            .filter(|other| self.is_foe(other.crew))
    }
}

/// A bot in every seat of a match.
#[derive(Clone, Debug)]
pub struct Bots([Bot; 4]);

impl Bots {
    pub fn new(setup: &Setup) -> Self {
        Self(Seat::ALL.map(|seat| Bot::new(seat, setup.seed)))
    }

    /// Every seat's input for the next tick.
    pub fn inputs(&mut self, game: &Game) -> [Input; 4] {
        self.0.each_mut().map(|bot| bot.input(game))
    }
}
