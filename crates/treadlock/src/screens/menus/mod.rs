//! The title screen and the pages that it leads to.

mod attract;
mod help;
mod high_scores;
mod keys;
mod new_match;
mod options;
mod stage_select;
mod title;

pub use help::Help;
pub use options::Options;
pub use title::Title;

use crate::app::{Next, Screen};
use crate::menu::Message;

/// Goes to a screen that may have failed to open, or else says why.
fn open(screen: anyhow::Result<impl Screen + 'static>) -> Next {
    screen.map_or_else(refuse, Next::push)
}

/// Says why something did not open.
pub fn refuse(error: anyhow::Error) -> Next {
    Next::push(Message::new("Cannot open that", format!("{error:#}")))
}
