//! The names by which authors usually mark solid ground.

use crate::Properties;

const SOLID: &[&str] = &[
    "collides",
    "solid",
    "collide",
    "collidable",
    "collision",
    "collider",
    "issolid",
    "is_solid",
    "blocked",
];
const ONE_WAY: &[&str] = &["oneway", "one_way", "one-way"];

/// Words for a layer that is there to be collided with.
const COLLISION_WORDS: &[&str] = &[
    "collision",
    "collide",
    "collider",
    "collidable",
    "colision",
    "solid",
    "blocked",
    "blocking",
    "obstacle",
    "impassable",
    "unwalkable",
];
/// A word for a layer that may be only the picture of what another layer marks.
const WALL_WORD: &str = "wall";
const NEGATIONS: &[&str] = &["no", "non", "not", "without"];
const SCENERY_WORDS: &[&str] = &[
    "back",
    "background",
    "bg",
    "deco",
    "decor",
    "decoration",
    "shadow",
    "light",
];

/// How surely a name says "solid".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    None,
    Walls,
    Collision,
}

pub fn solid(properties: &Properties) -> Option<bool> {
    SOLID.iter().find_map(|name| properties.flag(name))
}

pub fn one_way(properties: &Properties) -> Option<bool> {
    ONE_WAY.iter().find_map(|name| properties.flag(name))
}

pub fn is_solid_class(class: &str) -> bool {
    let class = class.trim();
    class.len() <= 16 && matches!(&words(class)[..], [word] if hint(word) != Hint::None)
}

pub fn hint(name: &str) -> Hint {
    let words = words(name);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    if has(NEGATIONS) || has(SCENERY_WORDS) {
        Hint::None
    } else if has(COLLISION_WORDS) {
        Hint::Collision
    } else if has(&[WALL_WORD]) {
        Hint::Walls
    } else {
        Hint::None
    }
}

/// The words of `WallsLayer2` or `solid_tiles`, in lower case and the singular.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for c in name.chars().take(256) {
        if after_lower && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() {
            c.to_ascii_lowercase()
        } else {
            ' '
        });
        after_lower = c.is_lowercase();
    }
    // `collisionlayer` is two words too.
    let spaced = spaced
        .replace("layer", " ")
        .replace("tile", " ")
        .replace("map", " ");
    let singular = |word: &str| word.strip_suffix('s').unwrap_or(word).to_owned();
    spaced
        .split_whitespace()
        .map(singular)
        .filter(|word| !word.is_empty())
        .collect()
}
