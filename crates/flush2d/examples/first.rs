use flush2d::{Buffer, Material, Rect, Terrain, World};

fn main() -> Result<(), flush2d::Error> {
    let terrain = Terrain::from_rows(&["..#", "..#"], (16, 16), |c| Material::solid_if(c == '#'))?;
    let mut world = World::with_terrain(terrain);
    let tank = world.spawn(Rect::new(0, 0, 12, 12))?;

    let mut buffer = Buffer::new();
    let report = world.move_by(tank, (40, 3), &mut buffer)?;
    println!("{:?} to {:?}", report.status(), report.at());
    assert_eq!(report.at(), (20, 3).into());
    Ok(())
}
