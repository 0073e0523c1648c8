//! What one seat asks for in one tick.

use flush2d::{Side, Vector};
use serde::{Deserialize, Serialize};

/// One of the four places at a match, filled by a person or a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// Every seat, in order.
    pub const ALL: [Seat; 4] = [Seat(0), Seat(1), Seat(2), Seat(3)];

    /// The seat's place in [`Seat::ALL`] and in a tick's inputs.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A way to steer. Classic steering takes one half of a diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
    Up,
    UpRight,
}

impl Direction {
    /// Clockwise from the right. Stored inputs depend on this order.
    pub const ALL: [Direction; 8] = [
        Self::Right,
        Self::DownRight,
        Self::Down,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
        Self::Up,
        Self::UpRight,
    ];

    /// The direction with the signs of `x` and `y`, or none for zero.
    pub fn from_signs(x: i32, y: i32) -> Option<Self> {
        let signs = Vector::new(x.signum(), y.signum());
        Self::ALL.into_iter().find(|way| way.signs() == signs)
    }

    /// -1, 0 or 1 on each axis, with y growing downward.
    pub const fn signs(self) -> Vector {
        match self {
            Self::Right => Vector::new(1, 0),
            Self::DownRight => Vector::new(1, 1),
            Self::Down => Vector::new(0, 1),
            Self::DownLeft => Vector::new(-1, 1),
            Self::Left => Vector::new(-1, 0),
            Self::UpLeft => Vector::new(-1, -1),
            Self::Up => Vector::new(0, -1),
            Self::UpRight => Vector::new(1, -1),
        }
    }

    /// The side that this direction points to, or none for a diagonal.
    pub fn side(self) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self == side.into())
    }

    /// The direction as an aim: 256ths of a turn, clockwise from the right.
    pub const fn aim(self) -> u8 {
        self as u8 * 32
    }
}

impl From<Side> for Direction {
    fn from(side: Side) -> Self {
        match side {
            Side::PosX => Self::Right,
            Side::PosY => Self::Down,
            Side::NegX => Self::Left,
            Side::NegY => Self::Up,
        }
    }
}

/// The controls of one seat during one tick.
///
/// Every flag says what is held down. The game finds the presses itself, so a
/// network peer can predict by repeating the last input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// Where to drive.
    pub steer: Option<Direction>,
    /// Fires whenever the gun is ready. A press also cuts the tally short.
    pub fire: bool,
    /// A press lays one mine.
    pub mine: bool,
    /// With the turret: 256ths of a turn, clockwise from the right. With none,
    /// the turret points where the tank faces.
    pub aim: Option<u8>,
    /// A press pauses or resumes the match for every seat.
    pub pause: bool,
    /// The seat has left the match, for good.
    pub left: bool,
}

impl Input {
    /// The length of [`Input::to_bytes`].
    pub const BYTES: usize = 3;

    /// The stored form: the direction (0 for none), the flags, the aim.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let flags = [
            self.fire,
            self.mine,
            self.pause,
            self.left,
            self.aim.is_some(),
        ];
        [
            self.steer.map_or(0, |way| way as u8 + 1),
            flags.iter().rfold(0, |bits, &on| bits << 1 | u8::from(on)),
            self.aim.unwrap_or(0),
        ]
    }

    /// Reads the stored form. Bytes that no input gives are refused.
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> Option<Self> {
        let [way, flags, aim] = bytes;
        let flag = |bit: u8| flags >> bit & 1 == 1;
        let input = Self {
            steer: Direction::ALL
                .get(usize::from(way).wrapping_sub(1))
                .copied(),
            fire: flag(0),
            mine: flag(1),
            pause: flag(2),
            left: flag(3),
            aim: flag(4).then_some(aim),
        };
        (input.to_bytes() == bytes).then_some(input)
    }
}
