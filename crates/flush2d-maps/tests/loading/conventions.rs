use flush2d::{Layers, Material};
use flush2d_maps::{ErrorKind, Reason, Selection};

use super::*;

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

fn marked(layer: String, name: &str, value: &str) -> String {
    layer.replace("<data", &format!("{}<data", property(name, value)))
}

/// Tile 1 collides, tile 2 says that it does not, and tile 3 has only a class.
fn with_tiles(layers: &str) -> String {
    let (yes, no) = (property("collides", "true"), property("collides", "false"));
    tmx(&format!(
        r#"<tileset firstgid="1"><tile id="0">{yes}</tile><tile id="1">{no}</tile><tile id="2" type="Mud"/></tileset>{layers}"#
    ))
}

fn chosen(text: &str) -> (String, Vec<Reason>) {
    let solids = solids(text, Selection::new());
    (
        drawn(&solids),
        solids
            .sources()
            .iter()
            .map(|source| source.reason())
            .collect(),
    )
}

#[test]
fn the_usual_names_mark_a_layer_and_lookalikes_do_not() {
    let named = |name| {
        read(tmx(&layer(name, "1,0,0,0,0,0")))
            .unwrap()
            .solids(&Selection::new())
    };
    for name in [
        "Collision",
        "COLLISIONS",
        "solid_tiles",
        "Walls",
        "wallLayer2",
        "collisionlayer",
        "Solid Level 2",
    ] {
        assert_eq!(
            named(name).unwrap().sources()[0].reason(),
            Reason::LayerName,
            "{name}"
        );
    }
    for name in [
        "Ground",
        "NoCollision",
        "non-solid",
        "Wallpaper",
        "Wall shadows",
        "Consolidated",
        "",
    ] {
        assert_eq!(
            named(name).unwrap_err().kind(),
            ErrorKind::Undecided,
            "{name}"
        );
    }
}

#[test]
fn a_collision_layer_outranks_a_picture_of_walls() {
    let text = tmx(&(layer("Walls", "1,1,1,0,0,0") + &layer("Collision", "0,0,0,1,0,0")));
    assert_eq!(chosen(&text).0, ".../#..");
    assert_eq!(
        chosen(&text.replace("0,0,0,1,0,0", "0,0,0,0,0,0")).0,
        "###/..."
    );
}

#[test]
fn layer_properties_unite_and_false_rules_a_layer_out() {
    let layers = [
        marked(layer("a", "3,3,0,0,0,0"), "solid", "true"),
        marked(layer("b", "0,3,3,2,0,0"), "Collides", "1"),
        marked(layer("Collision", "0,0,0,3,3,3"), "solid", "false"),
    ];
    assert_eq!(
        chosen(&with_tiles(&layers.concat())),
        ("###/...".into(), vec![Reason::LayerProperty; 2])
    );
}

#[test]
fn tile_properties_mark_tiles_on_any_layer() {
    let text = with_tiles(&(layer("a", "1,2,3,0,0,0") + &layer("b", "0,0,0,3,2,1")));
    assert_eq!(chosen(&text), ("#../..#".into(), vec![Reason::Marked; 2]));
}

#[test]
fn a_layer_alone_is_all_solid_and_the_other_options_narrow_it() {
    let text = with_tiles(&(layer("Grüne Wand", "1,2,3,4,0,0") + &layer("b", "0,0,0,0,0,1")));
    let with = |selection| drawn(&solids(&text, selection));
    let wall = || Selection::new().layer("GRÜNE WAND");
    assert_eq!(with(wall()), "###/#..");
    assert_eq!(with(wall().property("collides")), "#../...");
    assert_eq!(with(wall().property("collides=False")), ".#./...");
    assert_eq!(with(wall().property("mud")), "..#/...");
    assert_eq!(with(wall().ids([2, 4])), ".#./#..");
    assert_eq!(with(wall().ids([1, 2]).property("collides")), "#../...");
    assert_eq!(with(Selection::new().ids([1])), "#../..#");
    assert_eq!(with(Selection::new().property("collides")), "#../..#");
}

#[test]
fn a_tile_overrules_the_property_of_its_layer() {
    let text = with_tiles(&marked(layer("a", "1,2,3,0,0,0"), "collides", "true"));
    assert_eq!(
        drawn(&solids(&text, Selection::new().property("collides"))),
        "#.#/..."
    );
}

#[test]
fn a_name_that_the_map_lacks_is_an_error() {
    let map = read(with_tiles(&layer("a", "1,2,3,0,0,0"))).unwrap();
    for selection in [
        Selection::new().layer("b"),
        Selection::new().property("colides"),
    ] {
        assert_eq!(
            map.solids(&selection).unwrap_err().kind(),
            ErrorKind::NotFound
        );
    }
}

#[test]
fn a_wall_wins_over_a_ledge_in_either_order() {
    let (ledge, wall) = (
        marked(layer("Solid ledges", "3,3,0,0,0,0"), "oneway", "true"),
        layer("Solid", "0,3,3,0,0,0"),
    );
    for layers in [[&*ledge, &*wall], [&wall, &ledge]] {
        assert_eq!(chosen(&tmx(&layers.concat())).0, "^##/...");
    }
}

#[test]
fn a_legend_gives_materials_by_class_or_id() {
    let mud = Material::new(Layers::NONE).with_tag(7);
    let selection = Selection::new()
        .legend("mud", mud)
        .legend("2", Material::SOLID);
    let solids = solids(&with_tiles(&layer("a", "1,2,3,0,0,0")), selection);
    assert_eq!(drawn(&solids), ".#./...");
    assert_eq!(solids.terrain().get((2, 0)), Some(mud));
}

#[test]
fn objects_are_marked_by_class_name_or_property() {
    let solid = property("solid", "true");
    let text = tmx(&format!(
        r#"<objectgroup name="Things">
        <object class="Collision" width="1" height="1"/><object name="wall" width="2" height="2"/>
        <object width="3" height="3">{solid}</object><object name="exit" width="4" height="4"/></objectgroup>"#
    ));
    let widths: Vec<_> = bodies(&solids(&text, Selection::new()))
        .iter()
        .map(|rect| rect.w)
        .collect();
    assert_eq!(widths, [1, 2, 3]);
}
