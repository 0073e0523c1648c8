//! ggrs's sync test: on every tick, load an older game, run it forward again and compare.

use ggrs::{GgrsError, GgrsRequest, SessionBuilder};
use treadlock_sim::{Bots, Game, Input, Mode, Setup, Steering, stage};

struct Types;

impl ggrs::Config for Types {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Game;
    type Address = ();
}

const TICKS: u32 = 700;

/// Returns how many times it rolled back.
fn sync_test(setup: Setup, after_load: fn(&mut Game)) -> Result<u32, GgrsError> {
    let mut session = SessionBuilder::<Types>::new()
        .with_num_players(4)?
        .with_check_distance(3)
        .start_synctest_session()?;
    let mut bots = Bots::new(&setup);
    let mut game = Game::new(setup).unwrap();
    let mut rollbacks = 0;
    for _ in 0..TICKS {
        for (seat, input) in bots.inputs(&game).into_iter().enumerate() {
            session.add_local_input(seat, input)?;
        }
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(game.clone()), Some(game.checksum().into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    game.clone_from(&cell.data().unwrap());
                    after_load(&mut game);
                    rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    game.tick(&std::array::from_fn(|seat| inputs[seat].0));
                }
            }
        }
    }
    Ok(rollbacks)
}

#[test]
fn every_mode_comes_out_the_same_when_every_tick_is_rolled_back() {
    for options in 0..16 {
        let [versus, free, turret, push] = [1, 2, 4, 8].map(|bit| options & bit != 0);
        let stages = if versus {
            stage::arenas()
        } else {
            stage::campaign()
        };
        let stages = vec![stages[options % stages.len()].clone()];
        let mut setup = Setup {
            players: 4,
            seed: options as u64,
            ..Setup::new(stages)
        };
        setup.rules.mode = if versus { Mode::Versus } else { Mode::Coop };
        setup.rules.steering = if free {
            Steering::Free
        } else {
            Steering::Classic
        };
        (setup.rules.turret, setup.rules.push) = (turret, push);
        assert_eq!(
            sync_test(setup, |_| {}),
            Ok(TICKS - 4),
            "options {options:04b}"
        );
    }
}

#[test]
fn the_sync_test_fails_when_loading_is_broken() {
    let result = sync_test(crate::party::setup(4), |game| {
        game.tick(&[Input::default(); 4]);
    });
    assert!(matches!(result, Err(GgrsError::MismatchedChecksum { .. })));
}
