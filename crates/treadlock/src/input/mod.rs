//! What people press, in the same terms for a desktop window and a browser.

mod bindings;
mod buttons;
mod key;
mod keyboard;
mod mouse;
mod pad;

pub use bindings::{Bindings, Control};
pub use key::Key;
pub use keyboard::Keyboard;
pub use mouse::{Mouse, MouseButton};
pub use pad::{Pad, PadAxis, PadButton, PadEvent, PadId, Pads, Stick};
