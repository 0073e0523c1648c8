//! Bursts, debris, tracks and scores: what events leave behind, with no effect on play.

use flush2d::{Point, Vector};
use treadlock_sim::stage::{EnemyKind, Piece};
use treadlock_sim::units::{PIECE, PIXEL};
use treadlock_sim::{Crew, Direction, Event, Game, Impact, ItemKind, Tank, TankId};

use super::art::{ART, Frames};
use super::lens::Lens;
use super::turning::Heading;
use super::{Area, Canvas, Color, DevicePoint, Text, color};

/// Any more are dropped; a grenade in a four-player battle makes about half as many.
const MOST_EFFECTS: usize = 1500;
const FIRELIGHT: Color = Color(0xffa540);
const BRICK_CHIPS: [Color; 3] = [Color(0xeb9c62), Color(0xc96a3b), Color(0x7a3226)];
const SPARKS: [Color; 3] = [color::WHITE, Color(0xfff3b0), Color(0xffcf45)];

enum Look {
    /// Plays once, in a pool of light of this radius.
    Animation(&'static Frames, i32),
    /// Thrown this far, in units.
    Chip(Color, Vector),
    /// Spreads to this radius.
    Ring(Color, i32),
    Label(String, Color),
    /// The whole field lights up.
    Flash(Color),
    /// The marks of two treads, each this far from the middle.
    Tracks(Vector),
    Scorch,
    Muzzle(TankId),
    Hurt(TankId),
}

struct Effect {
    look: Look,
    at: Point,
    /// In ticks; negative while it waits to start.
    age: i32,
    life: i32,
}

impl Effect {
    /// How far along it is, from 0 to 1, once it has started.
    fn share(&self, fraction: f32) -> Option<f32> {
        (self.age >= 0).then(|| (self.age as f32 + fraction * 0.999) / self.life as f32)
    }
}

pub struct Effects {
    effects: Vec<Effect>,
    /// Its own stream, so that looks never touch the match.
    random: fastrand::Rng,
    /// Ticks of shaking left.
    shaking: i32,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            effects: Vec::new(),
            random: fastrand::Rng::with_seed(1),
            shaking: 0,
        }
    }
}

/// Starting effects.
impl Effects {
    pub fn after_tick(&mut self, game: &Game, events: &[Event], clock: u32) {
        self.effects.retain_mut(|effect| {
            effect.age += 1;
            effect.age < effect.life
        });
        self.shaking = (self.shaking - 1).max(0);
        events.iter().for_each(|&event| self.start(event));
        game.tanks()
            .iter()
            .for_each(|tank| self.trail(game, tank, clock));
        if let Some(base) = game
            .base()
            .filter(|base| base.destroyed && clock.is_multiple_of(7))
        {
            self.smoke(base.rect.center());
        }
    }

    fn start(&mut self, event: Event) {
        let art = &ART.effects;
        match event {
            Event::ShellFired { tank, at, .. } => self.add(Look::Muzzle(tank), at, 6),
            Event::ShellBurst {
                at,
                on: Impact::Steel | Impact::Shield | Impact::Shell,
                ..
            } => {
                self.add(Look::Animation(&art.spark, 7), at, 12);
                self.scatter(at, &SPARKS, 4, 12);
            }
            Event::ShellBurst { at, on, .. } => {
                self.add(Look::Animation(&art.small_burst, 10), at, 18);
                if on == Impact::Brick {
                    self.scatter(at, &BRICK_CHIPS, 8, 15);
                }
            }
            Event::TankAppeared { crew, at, .. } => {
                self.add(Look::Ring(ART.crew(crew).color(), 15), at, 14)
            }
            Event::TankDamaged { tank, at } => {
                self.add(Look::Hurt(tank), at, 8);
                self.scatter(
                    at,
                    &ART.crew(Crew::Enemy(EnemyKind::Armour)).livery[2..],
                    7,
                    20,
                );
            }
            Event::TankStunned { tank, at } => self.add(Look::Hurt(tank), at, 8),
            Event::TankDestroyed {
                crew,
                at,
                score,
                by,
                ..
            } => {
                self.explode(at, 0);
                self.scatter(at, &ART.crew(crew).livery[1..], 12, 28);
                if !crew.is_enemy() {
                    self.shaking = 14;
                }
                if let Some(seat) = by.filter(|_| score > 0) {
                    self.add_later(
                        Look::Label(score.to_string(), ART.player(seat).livery[4]),
                        at,
                        50,
                        14,
                    );
                }
            }
            Event::BaseDestroyed { at } => {
                self.shaking = 36;
                self.add(Look::Flash(color::WHITE), at, 12);
                for (index, (x, y)) in (0..).zip([(0, 0), (-9, -5), (10, -2), (0, -10)]) {
                    self.explode(at + Vector::new(x, y) * PIXEL, index * 9);
                }
            }
            Event::MineExploded { at } => self.explode(at, 0),
            Event::ItemDropped { at, .. } => self.add(Look::Ring(color::WHITE, 26), at, 22),
            Event::ItemTaken {
                kind,
                at,
                seat,
                score,
            } => {
                self.add(Look::Ring(ART.player(seat).color(), 22), at, 18);
                self.add(
                    Look::Label(item_name(kind).to_owned(), color::WHITE),
                    at + Vector::new(0, -7 * PIXEL),
                    60,
                );
                if score > 0 {
                    self.add(
                        Look::Label(score.to_string(), ART.player(seat).livery[4]),
                        at,
                        60,
                    );
                }
                match kind {
                    ItemKind::Grenade => self.add(Look::Flash(FIRELIGHT), at, 14),
                    ItemKind::Clock => self.add(Look::Flash(color::INFO), at, 14),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Leaves tracks behind a moving tank, and smoke behind a battered one.
    fn trail(&mut self, game: &Game, tank: &Tank, clock: u32) {
        const SPACING: u32 = 3 * PIXEL as u32;
        let center = tank.rect.center();
        let step = game
            .move_of(tank.id)
            .filter(|last| last.blocked == [false; 2])
            .map(|last| last.by);
        let step = step.unwrap_or(Vector::new(0, 0));
        if let Some(way) = Direction::from_signs(step.x, step.y)
            && tank.odometer % SPACING < step.x.unsigned_abs().max(step.y.unsigned_abs())
            && game.piece(((center.x / PIECE) as u32, (center.y / PIECE) as u32)) != Piece::Trees
        {
            let (x, y) = Heading::of_aim(way.aim()).offset(6.0 * PIXEL as f32);
            self.add(
                Look::Tracks(Vector::new(-y.round() as i32, x.round() as i32)),
                center,
                120,
            );
        }
        if tank.crew == Crew::Enemy(EnemyKind::Armour)
            && tank.hits_left <= 2
            && clock.is_multiple_of(8 * tank.hits_left)
        {
            self.smoke(center);
        }
    }

    fn explode(&mut self, at: Point, delay: i32) {
        self.add_later(Look::Scorch, at, 600, delay + 8);
        self.add_later(Look::Ring(FIRELIGHT, 24), at, 12, delay);
        self.add_later(Look::Animation(&ART.effects.large_burst, 26), at, 36, delay);
        self.scatter(at, &SPARKS, 6, 32);
    }

    fn smoke(&mut self, at: Point) {
        let drift = Vector::new(self.random.i32(-5..=5), self.random.i32(-8..=0)) * PIXEL;
        self.add(Look::Animation(&ART.effects.smoke, 0), at + drift, 30);
    }

    /// Throws chips up to `reach` pixels.
    fn scatter(&mut self, at: Point, colors: &[Color], count: usize, reach: i32) {
        for &color in colors.iter().cycle().take(count) {
            let distance = self.random.i32(reach * PIXEL / 3..reach * PIXEL);
            let (x, y) = Heading::of_aim(self.random.u8(..)).offset(distance as f32);
            let life = self.random.i32(reach..reach * 2);
            self.add(Look::Chip(color, Vector::new(x as i32, y as i32)), at, life);
        }
    }

    fn add(&mut self, look: Look, at: Point, life: i32) {
        self.add_later(look, at, life, 0);
    }

    fn add_later(&mut self, look: Look, at: Point, life: i32, delay: i32) {
        if self.effects.len() < MOST_EFFECTS {
            self.effects.push(Effect {
                look,
                at,
                age: -delay,
                life,
            });
        }
    }
}

/// Showing effects.
impl Effects {
    /// How far the picture is knocked aside, in pixels.
    pub fn shake(&self) -> (i32, i32) {
        let (x, y) =
            [(1, 0), (-1, 1), (0, -1), (-1, 0), (1, 1), (0, -1)][self.shaking as usize / 2 % 6];
        let strength = ((self.shaking + 15) / 16).min(2);
        (x * strength, y * strength)
    }

    /// How far along a tank's muzzle flash is.
    pub fn firing(&self, tank: TankId, fraction: f32) -> Option<f32> {
        self.running(fraction)
            .find(|(effect, _)| matches!(effect.look, Look::Muzzle(id) if id == tank))
            .map(|(_, share)| share)
    }

    pub fn is_hurt(&self, tank: TankId) -> bool {
        self.effects
            .iter()
            .any(|effect| matches!(effect.look, Look::Hurt(id) if id == tank))
    }

    /// Draws what lies on the ground.
    pub fn draw_marks(&self, canvas: &mut Canvas, lens: &Lens, fraction: f32) {
        for (effect, share) in self.running(fraction) {
            // Fading in a few steps keeps most of the field still, which keeps a GIF small.
            let faded = |opacity: f32| (opacity * ((1.0 - share) * 3.0).ceil() / 3.0) as u8;
            match effect.look {
                Look::Scorch => lens.tint(
                    canvas,
                    &ART.effects.scorch,
                    effect.at,
                    color::BLACK,
                    faded(105.0),
                ),
                Look::Tracks(side) => {
                    let (w, h) = (1 + i32::from(side.x != 0), 1 + i32::from(side.y != 0));
                    for at in [effect.at + side, effect.at + -side] {
                        let mark = Area::new(at.x / PIXEL - w / 2, at.y / PIXEL - h / 2, w, h)
                            .scaled(lens.size());
                        canvas.device_blend(
                            mark.shifted(lens.origin.x, lens.origin.y),
                            color::BLACK,
                            faded(75.0),
                        );
                    }
                }
                _ => {}
            }
        }
    }

    /// Draws what flies over the field.
    pub fn draw(&self, canvas: &mut Canvas, lens: &Lens, fraction: f32) {
        let size = lens.size();
        for (Effect { look, at, .. }, share) in self.running(fraction) {
            let (left, slowing) = (1.0 - share, 1.0 - (1.0 - share).powi(3));
            match *look {
                Look::Animation(frames, light) => {
                    if share < 0.5 {
                        let opacity = if share < 0.25 { 26 } else { 13 };
                        lens.glow(canvas, *at, light, FIRELIGHT, opacity);
                        lens.glow(canvas, *at, light * 3 / 4, FIRELIGHT, opacity);
                    }
                    lens.sprite(canvas, frames.at(share), *at);
                }
                Look::Chip(color, throw) => {
                    let hop = (share * left * 20.0 * PIXEL as f32) as i32;
                    let at = lens.at(*at
                        + Vector::new(
                            (throw.x as f32 * slowing) as i32,
                            (throw.y as f32 * slowing) as i32 - hop,
                        ));
                    let side = if share < 0.5 && throw.x % 2 == 0 {
                        2 * size
                    } else {
                        size
                    };
                    canvas.device_fill(Area::new(at.x, at.y, side, side), color);
                }
                Look::Ring(color, radius) => {
                    for step in (0..=u8::MAX).step_by(4) {
                        let (x, y) =
                            Heading::of_aim(step).offset(radius as f32 * (0.3 + 0.7 * slowing));
                        let (dot, center) = (
                            Area::new(x.floor() as i32, y.floor() as i32, 1, 1),
                            lens.at(*at),
                        );
                        canvas.device_blend(
                            dot.scaled(size).shifted(center.x, center.y),
                            color,
                            if share < 0.6 { 200 } else { 90 },
                        );
                    }
                }
                Look::Label(ref text, color) => {
                    let at = lens
                        .at(*at + Vector::new(0, -((3.0 + 8.0 * slowing) * PIXEL as f32) as i32));
                    let style = Text::small(color).outlined();
                    let (width, room) = (
                        style.width(text) * size,
                        lens.pane.scaled(lens.zoom).inset(size),
                    );
                    let inside = DevicePoint::new(
                        (at.x - width / 2).min(room.right() - width).max(room.x),
                        at.y.max(room.y),
                    );
                    // A label at the edge is nudged in; one from beyond the pane stays out.
                    if room.inset(-12 * size).contains(at.x, at.y) {
                        canvas.device_text(inside, size, text, style);
                    }
                }
                Look::Flash(color) => canvas.blend(lens.pane, color, (left * 110.0) as u8),
                Look::Tracks(_) | Look::Scorch | Look::Muzzle(_) | Look::Hurt(_) => {}
            }
        }
    }

    fn running(&self, fraction: f32) -> impl Iterator<Item = (&Effect, f32)> {
        self.effects
            .iter()
            .filter_map(move |effect| Some((effect, effect.share(fraction)?)))
    }
}

fn item_name(kind: ItemKind) -> &'static str {
    match kind {
        ItemKind::Star => "POWER UP",
        ItemKind::Shield => "SHIELD",
        ItemKind::Clock => "FREEZE",
        ItemKind::Grenade => "GRENADE",
        ItemKind::Shovel => "FORTIFY",
        ItemKind::Tank => "EXTRA LIFE",
        ItemKind::Mine => "MINES",
    }
}
