//! A crate puzzle: each move is a whole cell or nothing, and sensors count the crates on goals.

use flush2d::{
    Body, Buffer, Error, EventKind, Filter, Layers, Material, Motion, Rect, Response, Terrain,
    World,
};

const LEVEL: [&str; 4] = [
    "#######", //
    "#@.$.o#", "#..$o.#", "#######",
];
const CRATES: Layers = Layers(2);

fn main() -> Result<(), Error> {
    // A cell is one unit, since nothing here moves less than a cell.
    let mut world = World::with_terrain(Terrain::from_rows(&LEVEL, (1, 1), |c| {
        Material::solid_if(c == '#')
    })?);
    let player = world.spawn(Rect::new(1, 1, 1, 1))?;
    for (y, row) in (0..).zip(LEVEL) {
        for (x, c) in (0..).zip(row.chars()) {
            let body = Body::new(Rect::new(x, y, 1, 1));
            match c {
                '$' => world.spawn(
                    body.with_filter(Filter::new().layer(CRATES))
                        .pushable_by(Layers::ALL),
                )?,
                'o' => world.spawn(body.with_filter(Filter::new().mask(CRATES)).sensor())?,
                _ => continue,
            };
        }
    }

    let (mut buffer, mut on_goals) = (Buffer::new(), 0);
    for key in "ddddaasd".chars() {
        let by = match key {
            'w' => (0, -1),
            'a' => (-1, 0),
            's' => (0, 1),
            _ => (1, 0),
        };
        let shove = Motion::by(by).push(1).response(Response::AllOrNothing);
        let status = world.move_by(player, shove, &mut buffer)?.status();
        for event in world.drain_events() {
            on_goals += if event.kind == EventKind::Enter {
                1
            } else {
                -1
            };
        }
        println!("{key}: {status:?}, {on_goals} on goals");
    }

    assert_eq!(on_goals, 2);
    Ok(())
}
