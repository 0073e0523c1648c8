//! One ggrs session for each seat, all in this process, joined by queues that lose nothing.
//!
//! The lead seat's session drives the game. Each of the others stands in for a remote seat and
//! only plays that seat's log to it. So ggrs never parses a byte from the network, which it would
//! trust, and never sees a disconnection, over which its peers can disagree.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ggrs::{GgrsError, GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};
use treadlock_sim::{Game, Input};

use super::{InputLog, MAX_PREDICTION};
use crate::SEATS;

/// Wider than the lead's window, so that a stand-in is never what holds the game up.
const STAND_IN_PREDICTION: usize = MAX_PREDICTION + 4;
const NEVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);

pub(super) struct Types;

impl ggrs::Config for Types {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Game;
    type Address = usize;
}

type Inboxes = Rc<RefCell<[Vec<(usize, Message)>; SEATS]>>;

struct Queue {
    seat: usize,
    inboxes: Inboxes,
}

impl ggrs::NonBlockingSocket<usize> for Queue {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        self.inboxes.borrow_mut()[to].push((self.seat, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        std::mem::take(&mut self.inboxes.borrow_mut()[self.seat])
    }
}

pub(super) struct Table {
    sessions: Vec<P2PSession<Types>>,
    lead: usize,
    settled: u32,
}

impl Table {
    pub fn new(seats: usize, lead: usize, prediction: usize) -> Self {
        let inboxes = Inboxes::default();
        let start = |seat| {
            let inboxes = inboxes.clone();
            let window = if seat == lead {
                prediction
            } else {
                STAND_IN_PREDICTION
            };
            start_session(seats, window, Queue { seat, inboxes }).expect("the seats are valid")
        };
        let mut table = Self {
            sessions: (0..seats).map(start).collect(),
            lead,
            settled: 0,
        };
        let is_running = |s: &P2PSession<Types>| s.current_state() == SessionState::Running;
        while !table.sessions.iter().all(is_running) {
            table.deliver();
        }
        table
    }

    /// What the game must do to take in the log's new inputs and move on a tick.
    pub fn advance(&mut self, log: &InputLog) -> Vec<GgrsRequest<Types>> {
        let lead = self.lead;
        let frame = self.sessions[lead].current_frame();
        for seat in (0..self.sessions.len()).filter(|&seat| seat != lead) {
            while self.sessions[seat].current_frame() <= frame && self.stand_in(seat, log) {}
        }
        let requests = self.play(lead, log);
        if !requests.is_empty() {
            let session = &self.sessions[lead];
            self.settled = (session.confirmed_frame() + 1).min(session.current_frame()) as u32;
        }
        self.deliver();
        requests
    }

    /// How many ticks have been run with no guessed input.
    pub fn settled(&self) -> u32 {
        self.settled
    }

    fn stand_in(&mut self, seat: usize, log: &InputLog) -> bool {
        let before = self.sessions[seat].current_frame();
        for request in self.play(seat, log) {
            if let GgrsRequest::SaveGameState { cell, frame } = request {
                cell.save(frame, None, None);
            }
        }
        let advanced = self.sessions[seat].current_frame() > before;
        if advanced {
            // In lockstep, ggrs can decode an input only once the one before is acknowledged.
            self.deliver();
        }
        advanced
    }

    fn play(&mut self, seat: usize, log: &InputLog) -> Vec<GgrsRequest<Types>> {
        let session = &mut self.sessions[seat];
        let Some(input) = log.get(seat, session.current_frame() as u32) else {
            return Vec::new();
        };
        session
            .add_local_input(seat, input)
            .and_then(|()| session.advance_frame())
            .expect("the session is running and has its input")
    }

    fn deliver(&mut self) {
        for session in &mut self.sessions {
            session.poll_remote_clients();
            session.events().for_each(drop);
        }
    }
}

fn start_session(
    seats: usize,
    prediction: usize,
    queue: Queue,
) -> Result<P2PSession<Types>, GgrsError> {
    let mut builder = SessionBuilder::new()
        .with_num_players(seats)?
        .with_max_prediction_window(prediction)
        .with_disconnect_timeout(NEVER);
    for seat in 0..seats {
        let player = match seat == queue.seat {
            true => PlayerType::Local,
            false => PlayerType::Remote(seat),
        };
        builder = builder.add_player(player, seat)?;
    }
    builder.start_p2p_session(queue)
}
