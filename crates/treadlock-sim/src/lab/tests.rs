use flush2d::{Axis, Rect, Response, Status};

use super::{Lab, LabSettings, Swarm};
use crate::input::Direction;
use crate::units::{BLOCK, PIXEL};

fn lab(change: impl FnOnce(&mut LabSettings)) -> Lab {
    let mut settings = LabSettings::default();
    change(&mut settings);
    Lab::new(settings).unwrap()
}

fn drive(lab: &mut Lab, way: Direction, frames: u32) -> Rect {
    (0..frames).for_each(|_| lab.advance(Some(way), false).unwrap());
    lab.tanks().next().unwrap().0
}

#[test]
fn a_second_covers_the_same_distance_at_every_frame_rate() {
    for rate in [10, 30, 60, 144, 240] {
        let mut lab = lab(|settings| settings.frame_rate = rate);
        assert_eq!(
            drive(&mut lab, Direction::Right, rate).x,
            61 * PIXEL,
            "{rate} Hz"
        );
    }
}

#[test]
fn the_thin_wall_stops_a_tank_flush_at_thousands_of_pixels_a_tick() {
    let mut lab = lab(|settings| (settings.speed, settings.frame_rate) = (5000 * PIXEL, 10));
    lab.toggle_wall().unwrap();
    assert_eq!(
        drive(&mut lab, Direction::Right, 3).max().x,
        lab.wall().unwrap().x
    );
    lab.toggle_wall().unwrap();
    assert_eq!(drive(&mut lab, Direction::Right, 1).max().x, 8 * BLOCK);
}

#[test]
fn the_thin_wall_stops_fast_shells_at_every_frame_rate() {
    for rate in [10, 60, 240] {
        let mut lab = lab(|settings| settings.frame_rate = rate);
        lab.toggle_wall().unwrap();
        (0..rate / 2).for_each(|frame| lab.advance(None, frame == 0).unwrap());
        assert_eq!(lab.wall_hits(), 1);
        assert_eq!(lab.shots()[0].rect.max().x, lab.wall().unwrap().x);
    }
}

#[test]
fn the_wall_does_not_rise_through_a_tank() {
    let mut lab = lab(|_| {});
    drive(&mut lab, Direction::Right, 65);
    assert!(lab.toggle_wall().is_err());
    assert_eq!(lab.wall(), None);
}

#[test]
fn each_response_ends_a_diagonal_into_the_border_in_its_own_way() {
    let ends = [
        Response::Slide,
        Response::Stop,
        Response::AllOrNothing,
        Response::Bounce,
    ]
    .map(|response| {
        let mut lab = lab(|settings| (settings.response, settings.speed) = (response, 2 * PIXEL));
        let end = drive(&mut lab, Direction::UpRight, 1);
        (end.x - PIXEL, end.y)
    });
    // Each axis asks for 362 units, and the border is 256 above.
    assert_eq!(ends, [(362, 0), (257, 0), (0, PIXEL), (362, 105)]);
}

#[test]
fn the_first_axis_breaks_the_tie_at_a_corner() {
    let ends = [Axis::X, Axis::Y].map(|axis| {
        let mut lab = lab(|settings| (settings.first_axis, settings.speed) = (axis, 20 * PIXEL));
        drive(&mut lab, Direction::DownRight, 1)
    });
    assert!(ends[0].x > ends[0].y);
    assert_eq!((ends[0].x, ends[0].y), (ends[1].y, ends[1].x));
}

#[test]
fn the_patrol_turns_at_both_ends_of_the_fourth_row() {
    let mut lab = lab(|_| {});
    let mut xs = Vec::new();
    for _ in 0..600 {
        lab.advance(None, false).unwrap();
        let patrol = lab.tanks().nth(1).unwrap().0;
        assert_eq!(patrol.y / BLOCK, 3);
        xs.push(patrol.x);
    }
    assert!(xs.contains(&0) && xs.contains(&(8 * BLOCK - super::TANK)));
}

#[test]
fn only_pushing_shoves_the_patrol() {
    for (push, response, shoved) in [
        (true, Response::Slide, true),
        (false, Response::Slide, false),
        (true, Response::Bounce, false),
    ] {
        let mut lab = lab(|settings| (settings.push, settings.speed) = (push, 4 * PIXEL));
        drive(&mut lab, Direction::Down, 12);
        lab.settings.response = response;
        let pushed = (0..20).any(|_| {
            drive(&mut lab, Direction::Right, 1);
            !lab.reports().next().unwrap().pushed().is_empty()
        });
        assert_eq!(pushed, shoved);
    }
}

#[test]
fn a_swarm_has_exactly_the_tanks_asked_for() {
    for tanks in (1..200).chain([5000]) {
        assert_eq!(Swarm::new(tanks).unwrap().drivers().len(), tanks as usize);
    }
    assert!(Swarm::new(Swarm::MOST_TANKS + 1).is_err());
}

#[test]
fn a_swarm_jostles_without_overlapping_or_seizing_up() {
    let mut swarm = Swarm::new(300).unwrap();
    (0..600).for_each(|_| swarm.tick().unwrap());
    let rects: Vec<Rect> = swarm
        .world()
        .bodies()
        .map(|(_, body)| body.rect())
        .collect();
    for (index, rect) in rects.iter().enumerate() {
        assert!(!rects[..index].iter().any(|other| other.overlaps(*rect)));
    }
    let free = swarm
        .reports()
        .filter(|report| report.status() == Status::Free)
        .count();
    assert!((60..270).contains(&free), "{free} of 300 moved freely");
}
