use flush2d::{Body, Material, Outside, Rect};
use flush2d_maps::{Selection, Shape};

use super::*;

const X: u32 = 1 << 31;
const Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

fn tileset(attributes: &str, inside: &str, shapes: &str) -> String {
    format!(
        r#"<tileset firstgid="1" {attributes}>{inside}<tile id="0"><objectgroup>{shapes}</objectgroup></tile></tileset>"#
    )
}

fn objects(tileset: &str, objects: &str) -> String {
    tmx(&format!(
        r#"{tileset}<objectgroup name="Collision">{objects}</objectgroup>"#
    ))
}

const CHIP: &str = r#"<object x="1" y="2" width="3" height="5"/>"#;

#[test]
fn a_tiles_shapes_follow_its_flips() {
    let cases = [
        (0, Rect::new(1, 2, 3, 5)),
        (X, Rect::new(12, 2, 3, 5)),
        (Y, Rect::new(1, 9, 3, 5)),
        (DIAGONAL, Rect::new(2, 1, 5, 3)),
        // A quarter turn clockwise takes the top left to the top right.
        (DIAGONAL | X, Rect::new(9, 1, 5, 3)),
        (DIAGONAL | Y, Rect::new(2, 12, 5, 3)),
    ];
    for (flips, expected) in cases {
        let text = tmx(&(tileset("", "", CHIP) + &layer("a", &format!("{},0,0,0,0,0", flips | 1))));
        assert_eq!(
            bodies(&solids(&text, Selection::new())),
            [expected],
            "{flips:x}"
        );
    }
}

#[test]
fn a_tall_tile_stands_on_its_cell_unless_it_is_fitted() {
    let place = |attributes: &str, inside| {
        let tileset = tileset(
            &format!(r#"tilewidth="16" tileheight="32" {attributes}"#),
            inside,
            r#"<object x="4" y="8" width="4" height="24"/>"#,
        );
        bodies(&solids(
            &tmx(&(tileset + &layer("a", "0,0,0,0,1,0"))),
            Selection::new(),
        ))
    };
    assert_eq!(place("", ""), [Rect::new(20, 8, 4, 24)]);
    assert_eq!(
        place("", r#"<tileoffset x="-3" y="2"/>"#),
        [Rect::new(17, 10, 4, 24)]
    );
    assert_eq!(
        place(r#"tilerendersize="grid""#, ""),
        [Rect::new(20, 20, 4, 12)]
    );
    assert_eq!(
        place(
            r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#,
            ""
        ),
        [Rect::new(22, 20, 2, 12)]
    );
}

#[test]
fn a_shape_that_fills_its_cell_is_terrain_and_a_layer_alone_ignores_shapes() {
    let shapes =
        r#"<object width="16" height="16"/><object><polygon points="0,0 9,0 0,9"/></object>"#;
    let text = tmx(&(tileset("", "", shapes) + &layer("a", "1,2,0,0,0,1")));
    let shaped = solids(&text, Selection::new().layer("a").shapes());
    assert_eq!(
        (drawn(&shaped).as_str(), shaped.bodies().len()),
        ("#../..#", 0)
    );
    assert_eq!(
        shaped.skipped()[1].to_string(),
        "polygon on layer `a`: tile 1 at column 2, row 1"
    );
    let whole = solids(&text, Selection::new().layer("a"));
    assert_eq!(
        (drawn(&whole).as_str(), whole.skipped().len()),
        ("##./..#", 0)
    );
}

#[test]
fn whatever_is_a_box_becomes_a_body_and_the_rest_is_listed() {
    let text = objects(
        "",
        r#"
        <object x="1.4" y="2.5" width="3.2" height="4"/>
        <object x="10" y="10" width="4" height="2" rotation="90"/>
        <object x="10" y="10" width="4" height="2" rotation="-180"/>
        <object x="20" y="0"><polygon points="0,0 0,5 -3,5 -3,0"/></object>
        <object name="spawn" x="1" y="1"><point/></object>
        <object width="4" height="2" rotation="30"/>
        <object width="4" height="2"><ellipse/></object>
        <object width="4" height="2"><capsule/></object>
        <object><polygon points="0,0 4,4 4,0 0,4"/></object>
        <object><polyline points="0,0 4,0"/></object>
        <object width="4" height="2"><text>hi</text></object>
        <object width="4" height="0.2"/>
        <object/>"#,
    );
    let solids = solids(&text, Selection::new());
    let expected = [
        Rect::new(1, 3, 4, 4),
        Rect::new(8, 10, 2, 4),
        Rect::new(6, 8, 4, 2),
        Rect::new(17, 0, 3, 5),
    ];
    assert_eq!(bodies(&solids), expected);
    let skipped: Vec<_> = solids
        .skipped()
        .iter()
        .map(|skipped| skipped.shape())
        .collect();
    use Shape::*;
    assert_eq!(
        skipped,
        [
            RotatedRectangle,
            Ellipse,
            Capsule,
            Polygon,
            Polyline,
            Text,
            Rectangle,
            Point
        ]
    );
}

#[test]
fn a_tile_object_hangs_from_its_anchor_and_scales_its_shapes() {
    let object = format!(
        r#"<object gid="{}" x="100" y="100" width="32" height="16"/>"#,
        X | 1
    );
    let place = |attributes, selection| {
        bodies(&solids(
            &objects(&tileset(attributes, "", CHIP), &object),
            selection,
        ))
    };
    assert_eq!(place("", Selection::new()), [Rect::new(100, 84, 32, 16)]);
    assert_eq!(
        place(r#"objectalignment="center""#, Selection::new()),
        [Rect::new(84, 92, 32, 16)]
    );
    assert_eq!(
        place(r#"objectalignment="topright""#, Selection::new()),
        [Rect::new(68, 100, 32, 16)]
    );
    assert_eq!(
        place("", Selection::new().layer("Collision").shapes()),
        [Rect::new(124, 86, 6, 5)]
    );
}

#[test]
fn bodies_over_walls_and_each_other_block_the_same_area_in_a_world() {
    let text = objects(
        &layer("Solid", "0,1,0,1,0,0"),
        r#"
        <object x="-5" y="-4" width="60" height="26"/><object x="2" y="2" width="5" height="40"/>"#,
    );
    let solids = solids(&text, Selection::new());
    for outside in [Outside::Open, Outside::Solid] {
        let terrain = solids.terrain().clone().with_outside(outside);
        let world = solids.world_with(terrain.clone()).unwrap();
        for (x, y) in (-8..60).flat_map(|x| (-8..45).map(move |y| (x, y))) {
            let speck = Rect::new(x, y, 1, 1);
            let by_terrain = match terrain.cell_at((x, y)) {
                Some(cell) => terrain.get(cell) == Some(Material::SOLID),
                None => outside == Outside::Solid,
            };
            let expected = by_terrain || bodies(&solids).iter().any(|body| body.overlaps(speck));
            assert_eq!(
                world.clone().spawn(Body::new(speck)).is_err(),
                expected,
                "{x}, {y}"
            );
        }
    }
}
