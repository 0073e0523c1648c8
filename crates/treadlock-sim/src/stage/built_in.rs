//! The stages inside the game.

use std::sync::LazyLock;

use super::Stage;

macro_rules! stages {
    ($($file:literal)*) => {
        LazyLock::new(|| {
            [$(include_str!(concat!("../../stages/", $file, ".stage"))),*]
                .iter()
                .map(|text| text.parse().expect("a test reads every built-in stage"))
                .collect()
        })
    };
}

static CAMPAIGN: LazyLock<Vec<Stage>> = stages!["01-outpost"];

static ARENAS: LazyLock<Vec<Stage>> = stages!["arena-1-pinwheel"];

/// The co-op stages, easiest first.
pub fn campaign() -> &'static [Stage] {
    &CAMPAIGN
}

/// The versus stages, which have no base.
pub fn arenas() -> &'static [Stage] {
    &ARENAS
}

/// A stage by its number: the campaign from 1, then the arenas.
pub fn built_in(number: usize) -> Option<&'static Stage> {
    let index = number.checked_sub(1)?;
    campaign().iter().chain(arenas()).nth(index)
}
