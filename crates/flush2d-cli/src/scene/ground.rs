//! A scene's `terrain`.

use std::collections::BTreeMap;

use flush2d::{Layers, Material, Outside, Side, Terrain};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Lines, SceneError, typed, value_of};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `cell` and `rows`")]
struct Ground {
    #[serde(default)]
    origin: [i32; 2],
    cell: [i32; 2],
    #[serde(default)]
    outside: Outside,
    #[serde(default)]
    legend: BTreeMap<char, Meaning>,
    rows: Vec<String>,
}

/// The same rows, as places in the file.
#[derive(Deserialize)]
struct RowPlaces<'a> {
    #[serde(borrow)]
    rows: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = r#"expected layer bits, or an object like {"layer": 1, "one_way": "-y"}"#
)]
enum Meaning {
    Layers(Layers),
    Full {
        layer: Option<Layers>,
        one_way: Option<Side>,
    },
}

impl Meaning {
    fn material(self) -> Material {
        match self {
            Self::Layers(layers) => Material::new(layers),
            Self::Full { layer, one_way } => {
                let material = Material::new(layer.unwrap_or(Layers::DEFAULT));
                one_way.map_or(material, |side| material.with_one_way(side))
            }
        }
    }
}

#[derive(Default)]
pub struct Legend(BTreeMap<char, Material>);

#[derive(Debug, thiserror::Error)]
#[error("the character {0:?} is not in the legend")]
pub struct NotInLegend(char);

impl Legend {
    pub fn material(&self, character: char) -> Result<Material, NotInLegend> {
        match (self.0.get(&character), character) {
            (Some(&material), _) => Ok(material),
            (None, '.') => Ok(Material::EMPTY),
            (None, '#') => Ok(Material::SOLID),
            (None, _) => Err(NotInLegend(character)),
        }
    }
}

pub fn read(raw: &RawValue, lines: &mut Lines) -> Result<(Terrain, Legend), SceneError> {
    let line = lines.of(raw);
    let at_terrain = |cause: &dyn ToString| SceneError::At {
        line,
        cause: format!("terrain: {}", cause.to_string()),
    };
    let value = value_of(raw).map_err(|cause| at_terrain(&cause))?;
    let ground: Ground = typed(value).map_err(|cause| at_terrain(&cause))?;
    let places: RowPlaces = serde_json::from_str(raw.get()).map_err(|cause| at_terrain(&cause))?;
    let legend = Legend(
        ground
            .legend
            .into_iter()
            .map(|(key, meaning)| (key, meaning.material()))
            .collect(),
    );

    let cols = ground.rows.first().map_or(0, |row| row.chars().count());
    for (row, (text, place)) in ground.rows.iter().zip(&places.rows).enumerate() {
        let length = text.chars().count();
        if length != cols {
            return Err(lines.error(
                place,
                format!("terrain: ragged rows: row {row} has {length} cells, and row 0 has {cols}"),
            ));
        }
    }
    let mut terrain = Terrain::new_at(
        ground.origin,
        cols as u32,
        ground.rows.len() as u32,
        ground.cell,
    )
    .map_err(|cause| at_terrain(&cause))?
    .with_outside(ground.outside);
    for (row, (text, place)) in (0..).zip(ground.rows.iter().zip(places.rows)) {
        for (col, character) in (0..).zip(text.chars()) {
            let mut at_cell = |cause: &dyn ToString| {
                lines.error(
                    place,
                    format!("terrain: cell [{col}, {row}]: {}", cause.to_string()),
                )
            };
            let material = legend
                .material(character)
                .map_err(|cause| at_cell(&cause))?;
            terrain
                .set((col, row), material)
                .map_err(|cause| at_cell(&cause))?;
        }
    }
    Ok((terrain, legend))
}
