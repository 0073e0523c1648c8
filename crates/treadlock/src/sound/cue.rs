//! Every sound in the game, as the notes that make it.

use super::synth::Note;
use super::synth::Wave::{self, Noise, Pulse, Sine, Triangle};

/// A sound that the mixer can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    MenuMove,
    MenuSelect,
    MenuBack,
    /// Something was refused.
    MenuError,
    Pause,
}

const SQUARE: Wave = Pulse(0.5);
const REED: Wave = Pulse(0.25);

impl Cue {
    pub(super) fn notes(self) -> Vec<Note> {
        match self {
            Self::MenuMove => vec![
                Note::new(Triangle, 880.0, 0.06, 0.25).gliding_to(990.0),
                Note::new(Noise, 3000.0, 0.02, 0.06),
            ],
            Self::MenuSelect => tune(REED, 0.055, 0.11, &[(74, 1), (81, 2)]),
            Self::MenuBack => tune(REED, 0.055, 0.11, &[(74, 1), (67, 2)]),
            Self::MenuError => tune(SQUARE, 0.04, 0.11, &[(46, 2), (REST, 1), (45, 3)]),
            Self::Pause => tune(Sine, 0.07, 0.2, &[(81, 1), (74, 1), (86, 2)]),
        }
    }
}

const REST: u8 = 0;

/// Notes one after another, each a MIDI key (69 is the A of 440 Hz) and a number of beats.
fn tune(wave: Wave, beat: f32, level: f32, keys: &[(u8, u8)]) -> Vec<Note> {
    let mut start = 0.0;
    let mut notes = Vec::new();
    for &(key, beats) in keys {
        let length = beat * f32::from(beats);
        if key != REST {
            let pitch = 440.0 * ((f32::from(key) - 69.0) / 12.0).exp2();
            notes.push(
                Note::new(wave, pitch, length, level)
                    .sustained()
                    .after(start),
            );
        }
        start += length;
    }
    notes
}
