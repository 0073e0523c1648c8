//! Tiled and LDtk files. Zero bytes divide the map from the external files that it asks for.
#![no_main]

use flush2d_maps::{Loader, Selection};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.split(|&byte| byte == 0);
    let first = files.next().unwrap_or_default();
    let external = |_: &_| {
        files
            .next()
            .map(<[u8]>::to_vec)
            .ok_or(std::io::ErrorKind::NotFound.into())
    };
    let loader = Loader::new().units_per_pixel([1, 256, 1 << 24][bytes.len() % 3]);
    let loader = if bytes.len().is_multiple_of(5) {
        loader.level("Shaft")
    } else {
        loader
    };
    let map = match loader.read("map.tmx", first, external) {
        Ok(map) => map,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let everything = map
        .layers()
        .iter()
        .fold(Selection::new(), |all, layer| all.layer(layer.path()));
    let selections = [
        Selection::new(),
        Selection::new().property("collides"),
        everything.clone().shapes(),
        everything,
    ];
    for solids in selections
        .iter()
        .filter_map(|selection| map.solids(selection).ok())
    {
        // A vast grid is legal, and would only slow the search.
        if solids.terrain().cols() * solids.terrain().rows() < 10_000 {
            solids
                .world()
                .expect("what a map makes solid fits in a world");
        }
    }
});
