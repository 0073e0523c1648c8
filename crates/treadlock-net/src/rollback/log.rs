//! Every seat's inputs since the match began.

use treadlock_sim::Input;

use crate::SEATS;

/// Entries are only ever added, so two peers' logs differ at most in length.
/// A seat's log is closed by an input that says it has left, which then stands for every later tick.
#[derive(Default)]
pub(crate) struct InputLog([Vec<Input>; SEATS]);

impl InputLog {
    pub fn get(&self, seat: usize, index: u32) -> Option<Input> {
        let entry = self.0[seat].get(index as usize).copied();
        entry.or(self.0[seat].last().copied().filter(|last| last.left))
    }

    pub fn of(&self, seat: usize) -> &[Input] {
        &self.0[seat]
    }

    pub fn lengths(&self) -> [u32; SEATS] {
        self.0.each_ref().map(|inputs| inputs.len() as u32)
    }

    pub fn is_closed(&self, seat: usize) -> bool {
        self.0[seat].last().is_some_and(|input| input.left)
    }

    /// Does nothing to a closed log.
    pub fn push(&mut self, seat: usize, input: Input) {
        if !self.is_closed(seat) {
            self.0[seat].push(input);
        }
    }

    pub fn close(&mut self, seat: usize) {
        self.push(
            seat,
            Input {
                left: true,
                ..Input::default()
            },
        );
    }
}
