use super::rig::*;
use crate::stage::{EnemyKind::*, Piece, arenas, campaign};
use crate::*;

fn with_options(mut setup: Setup, number: u64) -> Setup {
    setup.seed = number;
    setup.rules.steering = [Steering::Classic, Steering::Free][number as usize & 1];
    (setup.rules.turret, setup.rules.push) = (number & 2 != 0, number & 4 != 0);
    setup
}

fn play(rig: &mut Rig, limit: u32, is_done: impl Fn(&Game) -> bool) -> bool {
    let mut bots = Bots::new(rig.game.setup());
    (0..limit).any(|_| {
        let inputs = bots.inputs(&rig.game);
        rig.tick(inputs);
        is_done(&rig.game)
    })
}

fn play_stage(setup: Setup) -> Rig {
    let mut rig = Rig::live(|blank| *blank = setup);
    assert!(play(&mut rig, 40_000, |game| game
        .stage_outcome()
        .is_some()));
    rig
}

#[test]
fn a_bot_mostly_wins_the_first_stage_with_any_options() {
    let setups = (0..16).map(|number| with_options(Setup::new(campaign()[..1].to_vec()), number));
    let wins = setups
        .map(play_stage)
        .filter(|rig| rig.game.stage_outcome() == Some(Outcome::Won));
    assert!(wins.count() >= 13);
}

#[test]
fn bots_fight_an_arena_to_its_end() {
    for number in 0..8 {
        let mut setup = with_options(
            Setup::new(vec![arenas()[number as usize % arenas().len()].clone()]),
            number,
        );
        (setup.rules.mode, setup.players) = (Mode::Versus, 2 + number as u8 % 3);
        assert!(matches!(
            play_stage(setup).game.stage_outcome(),
            Some(Outcome::Winner(_))
        ));
    }
}

#[test]
fn bots_never_shoot_their_own_base_even_with_no_ring_round_it() {
    for number in 0..16 {
        let mut setup = with_options(Setup::new(vec![stage(|draft| draft.level = 35)]), number);
        setup.players = 1 + number as u8 % 3;
        // Enemies that cannot fire swarm round the base for as long as the bots take.
        let skill = &mut setup.rules.skills[Difficulty::Normal as usize];
        (skill.hunt_after, skill.siege_after, skill.reload) = (0, 0, 1_000_000);
        assert_eq!(
            play_stage(setup).game.stage_outcome(),
            Some(Outcome::Won),
            "match {number}"
        );
    }
}

#[test]
fn a_bot_gets_out_of_the_way_of_a_shell_or_shoots_it_down() {
    for x in 88..=104 {
        let mut rig = Rig::new();
        rig.fill([0, 48, 208, 8], Piece::Water);
        rig.put_player(P1, 96, 128, LEFT);
        let enemy = rig.add_enemy(Armour, x, 16, DOWN);
        rig.fire(enemy);
        play(&mut rig, 90, |_| false);
        assert_eq!(rig.game.players()[0].lives, 3, "from x = {x}");
    }
}

#[test]
fn a_bot_digs_its_way_to_an_item() {
    let mut rig = Rig::new();
    rig.put_player(P1, 32, 128, UP);
    rig.fill([0, 88, 208, 16], Piece::Brick);
    rig.drop_item(ItemKind::Star, rect([64, 48, 16, 16]));
    assert!(play(&mut rig, 400, |game| game.players()[0].stars == 1));
}

#[test]
fn a_bot_does_not_shoot_through_a_team_mate() {
    let mut rig = Rig::with(|setup| setup.players = 2);
    rig.put_player(P1, 32, 128, UP);
    rig.put_player(P2, 32, 96, UP);
    let enemy = rig.add_enemy(Basic, 32, 48, UP);
    let mut bot = Bot::new(P1, 0);
    for _ in 0..600 {
        let input = bot.input(&rig.game);
        rig.run(1, input);
    }
    assert!(rig.tank(enemy).is_none());
    assert!(
        !rig.events
            .iter()
            .any(|event| matches!(event, Event::TankStunned { .. }))
    );
}
