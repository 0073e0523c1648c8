//! The result as SVG.

use flush2d::{DebugDraw, Layers, Mark, Rect, Terrain};
use flush2d_maps::{Map, Solids};

use super::json::named_objects;
use crate::svg::Svg;

pub fn draw(map: &Map, solids: &Solids) -> String {
    let mut svg = Svg::new();
    svg.rect(solids.terrain().bounds(), Mark::Index);
    for run in solid_runs(solids.terrain()) {
        svg.rect(run, Mark::Cell);
    }
    for body in solids.bodies() {
        svg.rect(body.rect(), Mark::Body);
    }
    for skipped in solids.skipped() {
        let rect = skipped.rect();
        svg.rect(rect, Mark::Blocker);
        svg.line(rect.min(), rect.max(), Mark::Blocker);
    }
    for object in named_objects(map) {
        svg.rect(object.rect(), Mark::Sensor);
        svg.label(
            object.rect().min(),
            if object.name().is_empty() {
                object.class()
            } else {
                object.name()
            },
        );
    }
    svg.finish()
}

/// Solid cells joined along their rows, which keeps the picture of a large map small.
fn solid_runs(terrain: &Terrain) -> Vec<Rect> {
    let mut runs: Vec<Rect> = Vec::new();
    let solid = terrain
        .cells_in(terrain.bounds())
        .filter(|(_, material)| material.layers() != Layers::NONE);
    for rect in solid.filter_map(|(cell, _)| terrain.cell_rect(cell)) {
        match runs.last_mut() {
            Some(run) if run.y == rect.y && run.max().x == rect.x => run.w += rect.w,
            _ => runs.push(rect),
        }
    }
    runs
}
