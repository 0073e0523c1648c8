//! Watching a replay: pause, step, seek and change the speed.

use std::time::Duration;

use flush2d::Side;
use treadlock_sim::replay::{Playback, Replay};
use treadlock_sim::units::TICKS_PER_SECOND;
use treadlock_sim::{Game, Input};

use super::battle::{Battle, Show, Source};
use crate::app::{Context, Next};
use crate::draw::{Area, Canvas, Text, color};
use crate::input::{Key, MouseButton};
use crate::menu::nudges;

const SPEEDS: [f32; 8] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 3;
/// Any faster, sounds and effects would only be noise.
const FASTEST_WITH_EFFECTS: f32 = 4.0;
const SEEK_STEP: i32 = 5 * TICKS_PER_SECOND as i32;
/// A long seek is spread over frames, so that the window stays alive.
const SEEK_TICKS_A_FRAME: u32 = 1500;
const CONTROLS_SHOWN_FOR: Duration = Duration::from_secs(4);
const CONTROLS_HEIGHT: i32 = 31;
const KEYS: &str = "SPACE pause   , . step   LEFT RIGHT seek   UP DOWN speed   F3 overlay";

pub fn open(bytes: &[u8]) -> anyhow::Result<Battle<Viewer>> {
    Ok(Battle::new(Viewer::new(Replay::from_bytes(bytes)?)))
}

pub struct Viewer {
    playback: Playback,
    paused: bool,
    speed: usize,
    /// The tick being sought.
    target: Option<u32>,
    dragging: bool,
    idle: Duration,
}

impl Viewer {
    pub fn new(replay: Replay) -> Self {
        Self {
            playback: Playback::new(replay),
            paused: false,
            speed: NORMAL_SPEED,
            target: None,
            dragging: false,
            idle: Duration::ZERO,
        }
    }

    fn length(&self) -> u32 {
        self.playback.replay().ticks()
    }

    /// Where the viewer is, or is about to be.
    fn position(&self) -> u32 {
        self.target.unwrap_or(self.game().ticks())
    }

    fn is_at_end(&self) -> bool {
        self.position() == self.length()
    }

    fn seek_by(&mut self, ticks: i32) {
        self.target = Some(
            self.position()
                .saturating_add_signed(ticks)
                .min(self.length()),
        );
    }

    fn follow_keys(&mut self, cx: &Context, show: &mut Show) {
        if cx.accept() || cx.keys.pressed(Key::P) {
            let restarts = self.is_at_end();
            self.paused = !self.paused && !restarts;
            self.target = restarts.then_some(0).or(self.target);
        }
        for side in nudges(cx, false) {
            match side {
                Side::NegX | Side::PosX => self.seek_by(side.sign() * SEEK_STEP),
                Side::NegY => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
                Side::PosY => self.speed = self.speed.saturating_sub(1),
            }
        }
        for key in cx.keys.all_repeated() {
            match key {
                Key::Home => self.target = Some(0),
                Key::End => self.target = Some(self.length()),
                Key::Period if self.target.is_none() => _ = self.tick(&Default::default(), show),
                Key::Period => self.seek_by(1),
                Key::Comma => self.seek_by(-1),
                _ => {}
            }
            self.paused |= matches!(key, Key::Period | Key::Comma);
        }
    }

    fn follow_mouse(&mut self, cx: &Context) {
        let Some(at) = cx.mouse.at() else { return };
        let controls = controls(cx);
        let grabs = cx.mouse.pressed(MouseButton::Left) && controls.contains(at.x, at.y);
        self.dragging = grabs || (self.dragging && cx.mouse.held(MouseButton::Left));
        if self.dragging {
            let bar = bar(controls);
            let along = (at.x - bar.x).clamp(0, bar.w) as u64;
            self.target = Some((along * u64::from(self.length()) / bar.w as u64) as u32);
        }
    }

    fn state(&self) -> String {
        match SPEEDS[self.speed] {
            _ if self.target.is_some() => "Seeking".into(),
            _ if self.is_at_end() && self.playback.replay().is_cut_short() => "Cut short".into(),
            _ if self.is_at_end() => "End".into(),
            _ if self.paused => "Paused".into(),
            speed if speed < 1.0 => format!("Replay x1/{}", (1.0 / speed) as u32),
            speed => format!("Replay x{}", speed as u32),
        }
    }
}

impl Source for Viewer {
    fn game(&self) -> &Game {
        self.playback.game()
    }

    fn seats(&self) -> &[usize] {
        &[]
    }

    fn tick(&mut self, _: &[Input; 4], show: &mut Show) -> bool {
        let stepped = self.playback.step();
        let is_quiet = SPEEDS[self.speed] > FASTEST_WITH_EFFECTS && !self.paused;
        if stepped {
            show.tick(
                self.game(),
                if is_quiet { &[] } else { self.game().events() },
            );
        }
        stepped
    }

    fn frame(&mut self, cx: &mut Context, show: &mut Show) -> Next {
        let by_pad = cx.pads.iter().any(|(_, pad)| !pad.all_pressed().is_empty());
        let is_used = by_pad || !cx.keys.all_repeated().is_empty() || cx.mouse.moved();
        self.idle = if is_used {
            Duration::ZERO
        } else {
            self.idle + cx.elapsed
        };
        self.follow_keys(cx, show);
        self.follow_mouse(cx);
        if let Some(target) = self.target {
            self.target
                .take_if(|_| self.playback.seek(target, SEEK_TICKS_A_FRAME));
            show.reset();
        }
        Next::Stay
    }

    fn speed(&self) -> f32 {
        let is_still = self.paused || self.dragging || self.target.is_some() || self.is_at_end();
        if is_still { 0.0 } else { SPEEDS[self.speed] }
    }

    fn draw_over(&mut self, canvas: &mut Canvas, cx: &Context) {
        if let Some(mismatch) = self.playback.mismatch() {
            let warning = format!("Differs from the recording by tick {}", mismatch.tick);
            canvas.blend(Area::new(0, 0, canvas.width(), 13), color::BLACK, 210);
            canvas.text(
                canvas.width() / 2,
                1,
                &warning,
                Text::body(color::DANGER).centered(),
            );
        }
        if self.idle > CONTROLS_SHOWN_FOR && self.speed() > 0.0 {
            return;
        }
        let controls = controls(cx);
        let bar = bar(controls);
        let played = u64::from(self.position()) * bar.w as u64 / u64::from(self.length().max(1));
        let played = played as i32;
        canvas.blend(controls, color::BLACK, 200);
        canvas.fill(bar, color::RAISED);
        canvas.fill(Area { w: played, ..bar }, color::ACCENT);
        canvas.fill(
            Area::new(bar.x + played - 1, bar.y - 2, 3, bar.h + 4),
            color::WHITE,
        );
        let line = bar.bottom() + 4;
        let time = format!("{} / {}", minutes(self.position()), minutes(self.length()));
        let tick = format!("tick {}", self.position());
        canvas.text(bar.x, line, &self.state(), Text::body(color::ACCENT));
        canvas.text(
            bar.center_x(),
            line,
            &time,
            Text::body(color::TEXT).centered(),
        );
        canvas.text(bar.right(), line, &tick, Text::body(color::DIM).right());
        canvas.text(
            bar.center_x(),
            line + 12,
            KEYS,
            Text::small(color::DIM).centered(),
        );
    }
}

fn controls(cx: &Context) -> Area {
    Area::new(0, cx.size.y - CONTROLS_HEIGHT, cx.size.x, CONTROLS_HEIGHT)
}

fn bar(controls: Area) -> Area {
    Area::new(controls.x + 8, controls.y + 4, controls.w - 16, 3)
}

fn minutes(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
