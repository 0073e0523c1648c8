//! What is kept from one run to the next.

mod kept;
mod match_options;
mod progress;
mod settings;

pub(crate) use kept::Kept;
pub use match_options::{MatchOptions, Occupant, built_in_stages, difficulty_name};
pub use progress::{HighScore, Progress};
pub use settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum File {
    Settings,
    Progress,
    LastMatch,
}

impl File {
    pub fn name(self) -> &'static str {
        match self {
            Self::Settings => "settings.toml",
            Self::Progress => "progress.toml",
            Self::LastMatch => "last.replay",
        }
    }

    /// A name to keep a damaged copy under.
    pub fn aside_name(self, taken: impl Fn(&str) -> bool) -> String {
        let mut names = (1..).map(|number| format!("{}.damaged-{number}", self.name()));
        names.find(|name| !taken(name)).unwrap_or_default()
    }
}
