use treadlock_sim::stage::{
    Draft, Grid, Marker, Piece, Problem, Spot, Stage, Wedge, wedge_corners,
};

fn classic() -> Draft {
    Draft::new(Grid::new(26, 26).unwrap())
}

fn fill(draft: &mut Draft, cols: [u32; 2], rows: [u32; 2], piece: Piece) {
    for row in rows[0]..=rows[1] {
        for col in cols[0]..=cols[1] {
            draft.grid.set(col, row, piece);
        }
    }
}

fn ringed_base(piece: Piece) -> Draft {
    let mut draft = classic();
    fill(&mut draft, [11, 14], [23, 25], piece);
    fill(&mut draft, [12, 13], [24, 25], Piece::Empty);
    draft
}

#[test]
fn brick_under_a_spawn_is_cleared_with_a_warning() {
    let mut draft = classic();
    draft.grid.set(9, 25, Piece::Brick);
    let spot = Spot::new(8, 24);
    assert_eq!(
        draft.problems(),
        [Problem::Cleared(Marker::Player(0), spot, Piece::Brick)]
    );
    let stage = draft.build().unwrap();
    assert_eq!(
        (stage.players()[0], stage.grid().count(Piece::Brick)),
        (spot, 0)
    );
}

#[test]
fn a_spawn_in_steel_moves_to_the_nearest_room() {
    let mut draft = classic();
    fill(&mut draft, [0, 0], [0, 3], Piece::Steel);
    let (from, to) = (Spot::new(0, 0), Spot::new(1, 0));
    assert_eq!(
        draft.problems(),
        [Problem::InWall(Marker::Enemy(2), from, Piece::Steel, to)]
    );
    assert_eq!(draft.build().unwrap().enemies()[2], to);
}

#[test]
fn a_spawn_on_the_base_moves_off_it() {
    let mut draft = classic();
    draft.enemies = vec![Spot::new(12, 23)];
    let moved = Problem::OnBase(Marker::Enemy(0), Spot::new(12, 23), Spot::new(12, 22));
    assert_eq!(draft.problems(), [moved]);
}

#[test]
fn overlapping_spawns_are_a_warning() {
    let mut draft = classic();
    draft.enemies = vec![Spot::new(3, 3), Spot::new(5, 3), Spot::new(6, 4)];
    let overlap = Problem::Overlap(Marker::Enemy(2), Spot::new(6, 4), Marker::Enemy(1));
    assert_eq!(draft.problems(), [overlap]);
    assert!(!overlap.is_error());
}

#[test]
fn the_third_and_fourth_players_find_room_without_a_warning() {
    let mut draft = classic();
    fill(&mut draft, [0, 5], [22, 25], Piece::Brick);
    assert_eq!(draft.problems(), []);
    assert_eq!(draft.build().unwrap().players()[2], Spot::new(6, 24));
}

#[test]
fn a_base_is_unreachable_behind_steel_but_not_behind_brick_or_water() {
    let unreachable = Problem::BaseUnreachable(Spot::new(12, 24));
    assert_eq!(ringed_base(Piece::Steel).problems(), [unreachable]);
    assert_eq!(ringed_base(Piece::Brick).problems(), []);
    assert_eq!(ringed_base(Piece::Water).problems(), []);
}

#[test]
fn a_gap_too_narrow_for_a_tank_still_seals_a_spawn_off() {
    let mut draft = classic();
    fill(&mut draft, [0, 4], [4, 4], Piece::Steel);
    fill(&mut draft, [4, 4], [1, 4], Piece::Steel);
    assert_eq!(
        draft.problems(),
        [Problem::Unused(Marker::Enemy(2), Spot::new(0, 0))]
    );
    assert_eq!(
        draft.build().unwrap().enemies(),
        [Spot::new(12, 0), Spot::new(24, 0)]
    );
    draft.grid.set(4, 1, Piece::Brick);
    assert_eq!(draft.problems(), []);
}

#[test]
fn the_only_enemy_spawn_stays_even_when_it_is_sealed_off() {
    let mut draft = classic();
    let spawn = Spot::new(0, 0);
    draft.enemies = vec![spawn];
    fill(&mut draft, [0, 25], [8, 8], Piece::Steel);
    let sealed = Problem::Sealed(Marker::Enemy(0), spawn);
    assert_eq!(
        draft.problems(),
        [sealed, Problem::BaseUnreachable(Spot::new(12, 24))]
    );
    assert!(!sealed.is_error());
    assert_eq!(draft.build().unwrap().enemies(), [spawn]);
}

#[test]
fn a_map_with_no_room_for_a_tank_is_an_error() {
    let mut draft = classic();
    fill(&mut draft, [0, 25], [0, 25], Piece::Water);
    let error = draft.build().unwrap_err();
    assert_eq!(error, Problem::NoRoom(Marker::Player(0), Spot::new(8, 24)));
    assert!(error.is_error());
    assert_eq!(draft.problems().last(), Some(&error));
}

#[test]
fn a_marker_beyond_the_map_is_an_error() {
    let mut draft = classic();
    let far = Spot::new(u32::MAX, 3);
    draft.enemies = vec![far];
    assert_eq!(draft.build(), Err(Problem::Outside(Marker::Enemy(0), far)));
}

/// Replays and lobbies depend on this: both ends build the stage from its text.
#[test]
fn any_built_stage_has_room_for_its_markers_and_reads_back_equal() {
    let mut seed = 1_u64;
    let mut below = |limit: u32| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
        (seed >> 33) as u32 % limit
    };
    let mut built = 0;
    for _ in 0..500 {
        let (cols, rows) = (4 + below(12), 4 + below(12));
        let mut draft = Draft::new(Grid::new(cols, rows).unwrap());
        for _ in 0..below(cols * rows) {
            let piece = Piece::ALL[below(6) as usize];
            draft.grid.set(below(cols), below(rows), piece);
        }
        for _ in 0..below(4) {
            draft
                .enemies
                .push(Spot::new(below(cols - 1), below(rows - 1)));
        }
        let refused = draft.problems().iter().any(|problem| problem.is_error());
        assert_eq!(refused, draft.build().is_err());
        let Ok(stage) = draft.build() else { continue };
        built += 1;
        for spot in stage.players().iter().chain(stage.enemies()) {
            assert!(!spot.overlaps(stage.base().unwrap()));
            for (col, row) in spot.cells() {
                assert!(!stage.grid().get(col, row).unwrap().stops_tanks());
            }
        }
        assert_eq!(stage.to_string().parse::<Stage>().unwrap(), stage);
        assert_eq!(draft.to_string().parse::<Stage>().unwrap(), stage);
    }
    assert!(built > 400);
}

#[test]
fn wedge_corners_are_the_concave_ones_that_a_tank_fits_into() {
    let grid = Grid::from_rows(&["..#.", "..#.", "####", "...."]).unwrap();
    let corners = |tank| wedge_corners(4, 4, tank, |c, r| grid.get(c, r).unwrap().stops_tanks());
    let room = [
        (0, 0, (-1, -1)),
        (1, 0, (1, -1)),
        (0, 1, (-1, 1)),
        (1, 1, (1, 1)),
    ];
    assert_eq!(
        corners(2),
        room.map(|(col, row, toward)| Wedge { col, row, toward })
    );
    assert_eq!(corners(1).len(), 12);
}
