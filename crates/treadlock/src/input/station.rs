//! Which keys and pads belong to which of the people at this machine.

use super::{Bindings, Control, MouseButton, Pad, PadButton};
use crate::app::Context;

/// One person's share of the devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Station {
    /// From 0.
    person: usize,
    people: usize,
}

impl Station {
    pub fn all(people: usize) -> impl Iterator<Item = Self> {
        (0..people).map(move |person| Self { person, people })
    }

    /// Someone alone may use either set of keys.
    pub fn has_keys(self, set: usize) -> bool {
        self.people == 1 || self.person == set
    }

    pub fn has_mouse(self) -> bool {
        self.person == 0
    }

    /// Pads go first to those who have no keys, then to the second player, then to the first.
    pub fn has_pad(self, slot: usize) -> bool {
        let mut order = [2, 3, 1, 0]
            .into_iter()
            .filter(|&person| person < self.people)
            .cycle();
        order.nth(slot) == Some(self.person)
    }

    pub fn is_equipped(self, cx: &Context) -> bool {
        self.person < Bindings::SETS || self.pads(cx).next().is_some()
    }

    pub fn pads(self, cx: &Context) -> impl Iterator<Item = &Pad> {
        cx.pads
            .iter()
            .filter(move |&(slot, _)| self.has_pad(slot))
            .map(|(_, pad)| pad)
    }

    /// What this person holds down.
    pub(super) fn held(self, cx: &Context) -> Vec<Control> {
        self.controls(cx, cx.keys.all_held(), Pad::all_held, |button| {
            cx.mouse.held(button)
        })
    }

    /// What this person pressed since the last frame, oldest first.
    pub(super) fn pressed(self, cx: &Context) -> Vec<Control> {
        self.controls(cx, cx.keys.all_pressed(), Pad::all_pressed, |b| {
            cx.mouse.pressed(b)
        })
    }

    fn controls(
        self,
        cx: &Context,
        keys: &[super::Key],
        buttons: impl Fn(&Pad) -> &[PadButton],
        clicks: impl Fn(MouseButton) -> bool,
    ) -> Vec<Control> {
        let keys = keys.iter().filter_map(|&key| cx.settings.keys.control(key));
        let keys = keys
            .filter(|&(set, _)| self.has_keys(set))
            .map(|(_, control)| control);
        let pads = self
            .pads(cx)
            .flat_map(buttons)
            .filter_map(|&button| Control::of_pad(button));
        let mouse = [
            (MouseButton::Left, Control::Fire),
            (MouseButton::Right, Control::Mine),
        ];
        let mouse = mouse
            .into_iter()
            .filter(|&(button, _)| self.has_mouse() && clicks(button));
        keys.chain(pads)
            .chain(mouse.map(|(_, control)| control))
            .collect()
    }
}
