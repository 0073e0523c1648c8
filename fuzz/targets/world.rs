//! Saved worlds, as JSON and as postcard. One that loads must hold the invariant and stay usable.
#![no_main]

use flush2d::{Body, Buffer, Layers, Material, Motion, Rect, Side, Terrain, World};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

fn sample() -> std::result::Result<World, flush2d::Error> {
    let legend = |symbol| match symbol {
        '#' => Material::SOLID,
        '^' => Material::SOLID.with_one_way(Side::NegY),
        _ => Material::EMPTY,
    };
    let mut world = World::with_terrain(Terrain::from_rows(
        &["#...", "..^.", "####"],
        (16, 16),
        legend,
    )?);
    let gone = world.spawn(Rect::new(100, 0, 4, 4))?;
    world.spawn(Body::new(Rect::new(16, 0, 8, 8)).pushable_by(Layers::ALL))?;
    world.spawn(Rect::new(24, 0, 8, 8))?;
    world.spawn(Body::new(Rect::new(0, 20, 12, 2)).with_one_way(Side::NegY))?;
    world.spawn(Body::new(Rect::new(10, 0, 20, 20)).sensor())?;
    world.remove(gone)?;
    Ok(world)
}

fn exercise(mut world: World) {
    let saved = postcard::to_allocvec(&world).expect("a world can be saved");
    let again: World = postcard::from_bytes(&saved).expect("a world that loaded loads again");
    assert_eq!(again.checksum(), world.checksum());

    let mut buffer = Buffer::default();
    for (id, body) in world.bodies().collect::<Vec<_>>() {
        world
            .clone()
            .place(id, world.rect(id).unwrap_or(body.rect()))
            .expect("nothing overlaps");
        world
            .move_by(id, Motion::by((-30, 17)).push(2), &mut buffer)
            .expect("the handle is live");
    }
    for (id, body) in world.bodies().collect::<Vec<_>>() {
        world.remove(id).expect("the handle is live");
        if let Ok(new) = world.spawn(body) {
            assert_ne!(new, id);
        }
    }
    world.drain_events().for_each(drop);
}

fn load_edited(choices: &mut Unstructured) -> Result<Option<World>> {
    let world = sample().expect("the sample is valid");
    if choices.arbitrary()? {
        let mut saved = serde_json::to_value(world).expect("a world can be saved");
        edits::edit_json(&mut saved, choices)?;
        Ok(serde_json::from_value(saved).ok())
    } else {
        let mut saved = postcard::to_allocvec(&world).expect("a world can be saved");
        edits::edit_bytes(&mut saved, choices)?;
        Ok(postcard::from_bytes(&saved).ok())
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let edited = load_edited(&mut Unstructured::new(bytes)).ok().flatten();
    edited
        .into_iter()
        .chain(postcard::from_bytes(bytes))
        .for_each(exercise);
});
