//! `--legend`: what a grid's symbols stand for.

use std::str::FromStr;

use flush2d::{Material, Side};

/// Entries such as `#=solid`, between commas or spaces. A symbol may itself be `=` or `,`.
#[derive(Clone)]
pub struct Legend(pub Vec<(String, Material)>);

impl FromStr for Legend {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_separator = |c: char| c == ',' || c.is_whitespace();
        let mut entries: Vec<(String, Material)> = Vec::new();
        let mut rest = text.trim();
        while let Some(first) = rest.chars().next() {
            let (more, after) = rest[first.len_utf8()..]
                .split_once('=')
                .ok_or("expected entries like #=solid")?;
            let symbol = format!("{first}{}", more.trim_end());
            let (name, next) = after
                .trim_start()
                .split_once(is_separator)
                .unwrap_or((after.trim(), ""));
            let material = match name.to_ascii_lowercase().as_str() {
                "solid" | "wall" => Material::SOLID,
                "empty" | "floor" => Material::EMPTY,
                "one-way" | "oneway" => Material::SOLID.with_one_way(Side::NegY),
                _ => return Err(format!("{name:?} is not one of solid, empty, one-way")),
            };
            if entries
                .iter()
                .any(|(other, meaning)| *other == symbol && *meaning != material)
            {
                return Err(format!("{symbol:?} is given two meanings"));
            }
            entries.push((symbol, material));
            rest = next.trim_start();
        }
        Ok(Self(entries))
    }
}
