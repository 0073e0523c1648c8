//! A match so small and so quick that a few ticks reach most of the game's rules.

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use treadlock_sim::units::PIXEL;
use treadlock_sim::{Direction, Input, Setup};

const STAGE: &str = "\
treadlock-stage 1
waves: 1 fast, 1 armour
base: 3,4
players: 0,4 6,4 0,2 6,2
enemies: 3,0
map:
%%....~~
%%....@@
..####..
..####..
--....--
--....--
";

/// Tanks appear at once, enemies hunt at once, and each carries an item.
pub fn setup(players: u8) -> Setup {
    let mut setup = Setup::new(vec![STAGE.parse().expect("a valid stage")]);
    setup.players = players;
    let rules = &mut setup.rules;
    (rules.spawns.sparkle, rules.spawns.shield) = (0, 0);
    (
        rules.pacing.intro,
        rules.pacing.aftermath,
        rules.pacing.tally,
    ) = (0, 2, 2);
    (rules.players.speed, rules.players.reload) = (4 * PIXEL, 1);
    (rules.waves.interval, rules.waves.carriers) = (1, vec![1, 2]);
    (rules.kills_to_win, rules.items.versus_interval) = (1, 5);
    for skill in &mut rules.skills {
        (skill.hunt_after, skill.focus) = (0, 100);
        (skill.reaction, skill.reload) = (0, 1);
    }
    setup
}

/// Any input that a seat can give. Pausing and leaving are rare, since they stop the play.
pub fn input(choices: &mut Unstructured) -> Result<Input> {
    let [way, flags, aim] = choices.arbitrary::<[u8; 3]>()?;
    Ok(Input {
        steer: Direction::ALL.get(usize::from(way % 9)).copied(),
        fire: flags & 1 != 0,
        mine: flags & 2 != 0,
        aim: (flags & 4 != 0).then_some(aim),
        pause: flags == 254,
        left: flags == 255,
    })
}
