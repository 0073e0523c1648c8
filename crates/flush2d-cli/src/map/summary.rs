//! The result in words, and help with choosing what is solid.

use std::collections::{BTreeMap, BTreeSet};

use flush2d_maps::{Format, Layer, LayerKind, Map, Object, Properties, Reason, Solids, Tile};

use super::{Args, named_objects};

/// How many entries of a list are printed. JSON has them all.
const SHOWN: usize = 20;

/// A name as it can be pasted into a shell, with no control characters.
fn quoted(name: &str) -> String {
    let name = name.replace(char::is_control, "\u{fffd}");
    match !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "_-./".contains(c))
    {
        true => name,
        false => format!("'{:.200}'", name.replace('\'', r"'\''")),
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn joined(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(SHOWN).collect();
    match items.count() {
        0 => {}
        more => shown.push(format!("and {more} more")),
    }
    shown.join(separator)
}

fn contents(layer: &Layer, count: usize) -> String {
    match layer.kind() {
        LayerKind::Objects => counted(count, "object", "objects"),
        LayerKind::Values => counted(count, "cell", "cells"),
        _ => counted(count, "tile", "tiles"),
    }
}

/// One tile of each id on a layer, with how many there are. Bounded, since damaged data can hold
/// millions of different ids.
fn census(layer: &Layer) -> Vec<(Tile<'_>, usize)> {
    let mut counts = BTreeMap::new();
    for tile in layer.tiles() {
        if counts.len() < 1 << 16 || counts.contains_key(&tile.id()) {
            counts.entry(tile.id()).or_insert((tile, 0)).1 += 1;
        }
    }
    counts.into_values().collect()
}

fn values(map: &Map, census: &[(Tile, usize)]) -> String {
    let value = |(tile, count): &(Tile, usize)| match (map.format(), tile.class()) {
        (Format::Grid, symbol) => format!("{} ({count})", quoted(symbol)),
        (_, "") => format!("{} ({count})", tile.id()),
        (_, name) => format!("{} {} ({count})", tile.id(), quoted(name)),
    };
    joined(census.iter().map(value), ", ")
}

fn shaped(census: &[(Tile, usize)]) -> usize {
    census
        .iter()
        .filter(|(tile, _)| tile.has_shapes())
        .map(|(_, count)| count)
        .sum()
}

/// What is on a layer. A layer may have millions of cells, so this is worked out once.
struct Survey<'a> {
    layer: &'a Layer,
    census: Vec<(Tile<'a>, usize)>,
    /// Its tiles or objects.
    count: usize,
}

impl<'a> Survey<'a> {
    fn of(layer: &'a Layer) -> Self {
        Self {
            layer,
            census: census(layer),
            count: layer.objects().len() + layer.tiles().count(),
        }
    }
}

/// The properties that are true on a layer or on anything in it.
fn switches<'a>(Survey { layer, census, .. }: &Survey<'a>) -> BTreeSet<&'a str> {
    let is_true = |(_, value): &(&str, &str)| {
        ["true", "1", "yes"]
            .iter()
            .any(|on| value.eq_ignore_ascii_case(on))
    };
    let of_tiles = census.iter().map(|(tile, _)| tile.properties());
    let of_objects = layer.objects().iter().map(Object::properties);
    let all = of_tiles.chain(of_objects).chain([layer.properties()]);
    all.flat_map(Properties::iter)
        .filter(is_true)
        .map(|(name, _)| name)
        .collect()
}

fn level(map: &Map) -> String {
    let Some(level) = map.level().filter(|_| map.levels().len() > 1) else {
        return String::new();
    };
    let others = joined(
        map.levels().filter(|&other| other != level).map(quoted),
        ", ",
    );
    format!("level {}; --level also takes {others}\n", quoted(level))
}

/// The layers, what is on them, and an option that would fit.
pub fn choices(map: &Map) -> String {
    let mut text = level(map) + "layers:\n";
    let surveys: Vec<_> = map.layers().iter().map(Survey::of).collect();
    for survey in &surveys {
        text += &format!(
            "  {}: {}\n",
            quoted(&survey.layer.path()),
            facts(map, survey)
        );
    }
    let rank = |&&Survey { layer, count, .. }: &&Survey| {
        (count > 0, layer.kind() == LayerKind::Values, count)
    };
    let advice = match surveys.iter().rev().max_by_key(rank) {
        None => "  none with tiles or objects".to_owned(),
        Some(grid) if map.format() == Format::Grid => advice_on_symbols(grid),
        Some(fullest) => advice_on_layers(&surveys, fullest.layer),
    };
    text + &advice
}

fn facts(map: &Map, survey: &Survey) -> String {
    let Survey {
        layer,
        census,
        count,
    } = survey;
    let mut facts = vec![contents(layer, *count)];
    if layer.kind() == LayerKind::Values && !census.is_empty() {
        facts.push(format!("values {}", values(map, census)));
    }
    if shaped(census) > 0 {
        facts.push(format!("{} with collision shapes", shaped(census)));
    }
    let on = joined(switches(survey).into_iter().map(quoted), ", ");
    if !on.is_empty() {
        facts.push(format!("true properties {on}"));
    }
    facts.join("; ")
}

fn advice_on_symbols(grid: &Survey) -> String {
    let entry = |(tile, _): &(Tile, usize)| match tile.class() {
        wall @ ("#" | "1") => format!("{wall}=solid"),
        other => format!("{other}=empty"),
    };
    let legend: Vec<_> = grid.census.iter().take(SHOWN).map(entry).collect();
    let legend = quoted(&legend.join(","));
    format!(
        "Say what each symbol is (solid, empty or one-way), as in --legend {legend}; --ids 1,3 picks numbers."
    )
}

fn advice_on_layers(surveys: &[Survey], fullest: &Layer) -> String {
    let grids = surveys
        .iter()
        .filter(|survey| survey.layer.kind() != LayerKind::Objects);
    let property = grids
        .flat_map(switches)
        .min()
        .map_or("NAME".to_owned(), quoted);
    let layer = quoted(&fullest.path());
    format!("Say what is solid, as in --layer {layer}, --property {property} or --ids 1,3.")
}

/// What was used and why, and what else the user may have meant.
pub fn account(map: &Map, solids: &Solids, args: &Args) -> String {
    let mut text = level(map);
    let is_narrowed = !args.ids.is_empty() || args.property.is_some() || args.legend.is_some();
    for source in solids.sources() {
        let layer = &map.layers()[source.layer()];
        text += &format!(
            "solid: {} of layer {}, {}\n",
            contents(layer, source.picked()),
            quoted(&layer.path()),
            source.reason()
        );
        let census = census(layer);
        if layer.kind() == LayerKind::Values && census.len() > 1 && !is_narrowed {
            text += &format!(
                "  every value counts: {}; --ids picks some\n",
                values(map, &census)
            );
        }
        if shaped(&census) > 0 && !args.shapes && source.reason() != Reason::TileShapes {
            text += &format!(
                "  whole cells count; --shapes uses the collision shapes that {} of its tiles have\n",
                shaped(&census)
            );
        }
    }
    if solids.sources().is_empty() {
        text += "solid: nothing matches the options\n";
    }
    let is_unused = |&(index, _): &(usize, &Layer)| {
        solids
            .sources()
            .iter()
            .all(|source| source.layer() != index)
    };
    let unused = joined(
        map.layers()
            .iter()
            .enumerate()
            .filter(is_unused)
            .map(|(_, layer)| quoted(&layer.path())),
        ", ",
    );
    if !unused.is_empty() {
        text += &format!("not solid: {unused}\n");
    }
    text
}

pub fn result(map: &Map, solids: &Solids) -> String {
    let terrain = solids.terrain();
    let (size, origin) = (terrain.cell_size(), terrain.origin());
    let mut text = format!(
        "terrain: {}x{} cells of {}x{}, from {}, {}\n",
        terrain.cols(),
        terrain.rows(),
        size.x,
        size.y,
        origin.x,
        origin.y
    );
    let objects = named_objects(map).map(|(name, object)| {
        let rect = object.rect();
        format!(
            "{}: {} at {}, {}",
            quoted(name),
            object.shape(),
            rect.x,
            rect.y
        )
    });
    let skipped = solids.skipped().iter().map(ToString::to_string);
    for (title, list) in [
        ("objects", joined(objects, "\n  ")),
        ("skipped", joined(skipped, "\n  ")),
    ] {
        if !list.is_empty() {
            text += &format!("{title}:\n  {list}\n");
        }
    }
    let cells = counted(solids.solid_cells(), "solid cell", "solid cells");
    let bodies = counted(solids.bodies().len(), "static body", "static bodies");
    text + &format!("{cells}, {bodies}, {} skipped\n", solids.skipped().len())
}
