//! A scene's picture: every move as it is made, over the world as the scene leaves it.

use flush2d::{
    Cast, Convex, ConvexHit, DebugDraw, Mark, Outside, Point, Rect, Report, Vector, World,
};

use super::results::{Names, cast_status};
use crate::svg::Svg;

#[derive(Default)]
pub struct Sketch(Svg);

impl Sketch {
    pub fn report(&mut self, world: &World, report: Report) {
        self.0.rect(report.start(), Mark::Body);
        world.draw_report(report, &mut self.0);
    }

    pub fn cast(&mut self, from: Rect, by: Vector, cast: Cast) {
        let end = from.at(cast.at);
        self.0.rect(from, Mark::Sensor);
        self.0.rect(from.shifted(by), Mark::Target);
        self.0
            .rect(end, Mark::Moved(cast_status(cast.hit.is_some())));
        self.0.line(from.center(), end.center(), Mark::Path);
        if let Some(hit) = cast.hit {
            self.0.contact(hit.point, hit.normal);
        }
    }

    pub fn convex_cast(&mut self, shape: &Convex<Vec<Point>>, by: Vector, hit: Option<ConvexHit>) {
        let moved = hit.map_or(by, |hit| hit.fraction.of(by));
        for (shift, mark) in [
            (Vector::ZERO, Mark::Sensor),
            (by, Mark::Target),
            (moved, Mark::Moved(cast_status(hit.is_some()))),
        ] {
            let corners = shape.corners().iter().map(|&corner| corner + shift);
            corners
                .clone()
                .zip(corners.cycle().skip(1))
                .for_each(|(from, to)| self.0.line(from, to, mark));
        }
        let center = shape.bounds().center();
        self.0.line(center, center + moved, Mark::Path);
        if let Some(hit) = hit {
            self.0.contact(hit.point, hit.normal);
        }
    }

    pub fn finish(mut self, world: &World, names: &Names) -> String {
        world.draw(&mut self.0);
        let terrain = world.terrain();
        if terrain.cols() > 0 {
            self.0.rect(
                terrain.bounds(),
                if terrain.outside() == Outside::Solid {
                    Mark::Contact
                } else {
                    Mark::Index
                },
            );
        }
        world
            .bodies()
            .for_each(|(id, body)| self.0.label(body.rect().center(), names.of(id)));
        self.0.finish()
    }
}
