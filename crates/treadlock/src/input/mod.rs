//! What people press, in the same terms for a desktop window and a browser.

mod bindings;
mod buttons;
mod driver;
mod key;
mod keyboard;
mod mouse;
mod pad;
mod station;

pub use bindings::{Bindings, Control};
pub use driver::Driver;
pub use key::Key;
pub use keyboard::Keyboard;
pub use mouse::{Mouse, MouseButton};
pub use pad::{Pad, PadAxis, PadButton, PadEvent, PadId, Pads, Stick};
pub use station::Station;
