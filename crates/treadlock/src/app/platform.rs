//! What a desktop or a browser gives the application, and what it reports.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use flush2d::Point;

use crate::input::{Key, MouseButton, PadEvent, PadId};
use crate::storage::File;

pub trait Platform {
    /// Time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// A number that differs from call to call and from run to run.
    fn fresh_seed(&mut self) -> u64;

    /// `None` if the file does not exist.
    fn read(&self, file: File) -> io::Result<Option<Vec<u8>>>;

    /// Replaces the file whole, or not at all.
    fn write(&mut self, file: File, bytes: &[u8]) -> io::Result<()>;

    /// Moves the file to a name that nothing has yet, and returns that name.
    fn set_aside(&mut self, file: File) -> io::Result<String>;

    /// The file's path, in a folder that exists, where there is a file system.
    fn path_for_writing(&mut self, file: File) -> Option<PathBuf>;

    /// Where the file is, for messages.
    fn locate(&self, file: File) -> String;

    /// Logs a problem, which outlasts the notice on screen.
    fn warn(&mut self, message: &str);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key that goes down again while held is the system's repeat.
    Key(Key, bool),
    /// With `command`, Ctrl or Command was held.
    Typed {
        character: char,
        command: bool,
    },
    /// In window pixels; `None` when it leaves the window.
    MouseMoved(Option<Point>),
    MouseButton(MouseButton, bool),
    Wheel(i32),
    Pad(PadId, PadEvent),
    Focus(bool),
}
