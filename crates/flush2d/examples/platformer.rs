//! A hero shoves a crate, jumps up through a one-way ledge, and rides a lift.

use flush2d::{
    Body, BodyId, Buffer, Error, Layers, Material, Motion, Path, Rect, Side, Terrain, World,
};

const LEVEL: [&str; 5] = [
    "..........", //
    "..........",
    "...==.....",
    ".....#....",
    "##########",
];
const UP: Side = Side::NegY;
const DOWN: Side = Side::PosY;

struct Hero {
    id: BodyId,
    fall: i32,
}

impl Hero {
    fn update(
        &mut self,
        world: &mut World,
        run: i32,
        jump: bool,
        buffer: &mut Buffer,
    ) -> Result<(), Error> {
        self.fall = if jump && world.is_touching(self.id, DOWN)? {
            -9
        } else {
            self.fall + 1
        };
        let report = world.move_by(
            self.id,
            Motion::by((run, self.fall)).path(Path::Axes).push(1),
            buffer,
        )?;
        if report.blocked(DOWN) || report.blocked(UP) {
            self.fall = 0;
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let mut world = World::with_terrain(Terrain::from_rows(&LEVEL, (16, 16), |c| match c {
        '=' => Material::SOLID.with_one_way(UP),
        c => Material::solid_if(c == '#'),
    })?);
    let loose = |rect| Body::new(rect).pushable_by(Layers::ALL);
    let mut hero = Hero {
        id: world.spawn(loose(Rect::new(0, 50, 10, 14)))?,
        fall: 0,
    };
    let wooden_crate = world.spawn(loose(Rect::new(24, 52, 12, 12)))?;
    let lift = world.spawn(Rect::new(80, 32, 32, 4))?;
    let mut buffer = Buffer::new();

    // Ticks, run, jump and the lift's motion, in place of a gamepad.
    let script = [
        ("shoves the crate to the wall", 40, 2, false, (0, 0)),
        ("jumps", 1, 0, true, (0, 0)),
        ("lands on the ledge", 20, 0, false, (0, 0)),
        ("walks onto the lift", 16, 2, false, (0, 0)),
        ("rides it", 12, 0, false, (2, -1)),
    ];
    for (action, ticks, run, jump, lift_by) in script {
        for _ in 0..ticks {
            world.move_by(lift, Motion::by(lift_by).carry(UP), &mut buffer)?;
            hero.update(&mut world, run, jump, &mut buffer)?;
        }
        println!("{action}: {:?}", world.rect(hero.id)?.min());
    }

    assert_eq!(world.rect(wooden_crate)?.max().x, 80);
    assert_eq!(world.rect(hero.id)?, Rect::new(114, 6, 10, 14));
    Ok(())
}
