use flush2d::{Point, Rect, Vector};
use flush2d_maps::{ErrorKind, Loader, Reason, Selection};

use super::*;

fn grid(name: &str, cells: &str) -> String {
    format!(
        r#"{{"__identifier":"{name}","__type":"IntGrid","__cWid":3,"__cHei":1,"__gridSize":8,{cells}}}"#
    )
}

fn level(name: &str, layers: &[String]) -> String {
    format!(
        r#"{{"identifier":"{name}","layerInstances":[{}]}}"#,
        layers.join(",")
    )
}

#[test]
fn the_only_int_grid_is_solid_and_values_or_their_names_narrow_it() {
    let map = open("mine.ldtk");
    assert_eq!(
        (map.level(), map.properties().get("music")),
        (Some("Entrance"), Some("drip"))
    );
    let solids = map.solids(&Selection::new()).unwrap();
    assert_eq!(
        (drawn(&solids).as_str(), solids.sources()[0].reason()),
        ("#.../####", Reason::OnlyIntGrid)
    );
    let with = |selection| drawn(&map.solids(&selection).unwrap());
    assert_eq!(with(Selection::new().ids([1, 3, 5])), "..../####");
    assert_eq!(with(Selection::new().property("hard")), "..../####");
    assert_eq!(with(Selection::new().property("ore")), "..../..#.");
    assert_eq!(with(Selection::new().layer("Walls")), "..##/....");
    assert_eq!(with(Selection::new().property("sharp")), "..#./....");
}

#[test]
fn entities_hang_from_their_pivots_and_tiles_keep_their_flips() {
    let map = open("mine.ldtk");
    let miner = map.objects().next().unwrap();
    assert_eq!(
        (miner.name(), miner.rect()),
        ("Miner", Rect::new(10, 0, 6, 8))
    );
    assert_eq!(
        (
            miner.properties().flag("hero"),
            miner.properties().get("lamps")
        ),
        (Some(true), Some("2"))
    );
    let tiles: Vec<_> = map.layers()[1]
        .tiles()
        .map(|t| (t.id(), t.flipped_x(), t.flipped_y()))
        .collect();
    assert_eq!(
        tiles,
        [(0, true, false), (5, false, false), (5, false, true)]
    );
}

#[test]
fn an_external_level_loads_through_its_project_or_alone() {
    let through = |name| {
        Loader::new()
            .level(name)
            .open(fixture("mine.ldtk"))
            .unwrap()
    };
    for map in [through("shaft"), through("aa-02"), open("mine/Shaft.ldtkl")] {
        let solids = map.solids(&Selection::new().ids([1, 3])).unwrap();
        assert_eq!(
            (drawn(&solids).as_str(), solids.terrain().origin()),
            ("#.#/#.#", Point::new(2, -3))
        );
    }
    assert_eq!(through("Shaft").world_offset(), Vector::new(32, -16));
}

#[test]
fn an_unknown_level_is_refused_with_the_known_ones() {
    let error = Loader::new()
        .level("Attic")
        .open(fixture("mine.ldtk"))
        .unwrap_err();
    assert_eq!(
        cause(&error),
        "no level is called `Attic`; the levels are `Entrance`, `Shaft`"
    );
}

#[test]
fn several_int_grids_need_a_name_or_a_choice() {
    let with = |second| {
        level(
            "A",
            &[
                grid("Fog", r#""intGridCsv":[1,0,0]"#),
                grid(second, r#""intGridCsv":[0,1,0]"#),
            ],
        )
    };
    for selection in [Selection::new(), Selection::new().ids([1])] {
        assert_eq!(
            read(with("Heat"))
                .unwrap()
                .solids(&selection)
                .unwrap_err()
                .kind(),
            ErrorKind::Undecided
        );
        assert_eq!(drawn(&solids(&with("Walls"), selection)), ".#.");
    }
}

#[test]
fn a_level_name_in_two_worlds_needs_its_world() {
    let world = |name, csv: &str| {
        format!(
            r#"{{"identifier":"{name}","levels":[{}]}}"#,
            level("One", &[grid("G", &format!(r#""intGridCsv":[{csv}]"#))])
        )
    };
    let text = format!(
        r#"{{"jsonVersion":"1.5.3","levels":[],"worlds":[{},{}]}}"#,
        world("Sky", "1,0,0"),
        world("Sea", "0,0,1")
    );
    let load = |name| {
        Loader::new()
            .level(name)
            .read("w.ldtk", text.as_bytes(), |_| unreachable!())
    };
    assert_eq!(load("One").unwrap_err().kind(), ErrorKind::Undecided);
    assert_eq!(
        drawn(&load("Sea/One").unwrap().solids(&Selection::new()).unwrap()),
        "..#"
    );
}

#[test]
fn old_sparse_int_grids_count_from_zero() {
    let text = level(
        "A",
        &[grid(
            "G",
            r#""intGrid":[{"coordId":2,"v":0},{"coordId":0,"v":1}]"#,
        )],
    );
    assert_eq!(drawn(&solids(&text, Selection::new().ids([1]))), "..#");
}
